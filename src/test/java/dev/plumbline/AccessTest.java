package dev.plumbline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.onnx.OnnxEmbedder;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups, tokens, sessions, MCP and erasure, on one server with sign-on. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AccessTest {
    private static final String BONUS = "How large is the yearly bonus?";
    private static Company company;
    private static String payroll;
    private static String sales;

    @BeforeAll
    static void start() {
        company = new Company("""
                audit.compaction=1s
                kafka.reply-prefix=plumbline.
                corpus.folders.legal.groups=lawyers
                corpus.folders.deals.path=Legal/Deals
                corpus.folders.deals.groups=board
                """);
        payroll = company.token("in-payroll", "Payroll");
        sales = company.token("in-sales", "sales");
        company.put("bonus.md?groups=payroll", "The yearly bonus is 900 euros.");
        company.put("gym.md", "The gym opens at 6.");
    }

    @AfterAll
    static void stop() {
        company.close();
    }

    private static int file(String token, String path) {
        return company.file(token, path);
    }

    /** The topic is looked at last, since the broker compacts only every 15 seconds. */
    @Test
    @Order(1)
    void aDeletedQuestionLeavesTheDatabasesFilesWithinSeconds() throws IOException {
        company.ask(sales, Map.of("question", "Who is Ozymandias?", "id", "erased", "conversationId", "erased"));
        company.topics.awaitOne("audit", "erased");
        await().until(() ->
                company.get(Company.ADMIN, "/api/v1/audit/gaps").toString().contains("Ozymandias"));
        assertThat(databaseFiles()).contains("Ozymandias");

        assertThat(company.as(payroll, "DELETE", "/api/v1/answers/erased", "").statusCode())
                .isEqualTo(404);
        assertThat(company.as(sales, "DELETE", "/api/v1/answers/erased", "").statusCode())
                .isEqualTo(204);

        await().until(() -> !databaseFiles().contains("zymandias"));
        assertThat(company.get(Company.ADMIN, "/api/v1/audit/gaps").get("gaps")).isEmpty();
    }

    @Test
    @Order(2)
    void aDeletedDocumentLeavesTheDatabasesFilesWithinSeconds() throws IOException {
        company.put("short-lived.md", "The password of the safe is Xanadu.");
        assertThat(databaseFiles()).contains("Xanadu");

        assertThat(company.as(Company.ADMIN, "DELETE", "/api/v1/documents/short-lived.md", "")
                        .statusCode())
                .isEqualTo(204);

        await().until(() -> !databaseFiles().contains("Xanadu"));
    }

    private static String databaseFiles() throws IOException {
        StringBuilder all = new StringBuilder();
        for (String name : List.of("plumbline.db", "plumbline.db-wal")) {
            all.append(Files.readString(company.data.resolve(name), ISO_8859_1));
        }
        return all.toString();
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aDeletedAnswersRecordLeavesTheAuditTopic() {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(company.topics.read("audit", "erased"))
                        .isNotEmpty()
                        .allMatch(record -> record.value() == null));
    }

    @Test
    void anAnswerIsThePersonsAndClosesWithItsDocument() {
        Map<String, String> request = Map.of("question", BONUS, "id", "mine", "conversationId", "pay");
        assertThat(company.ask(payroll, request).get("answer").asText()).contains("900 euros");
        assertThat(company.ask(sales, BONUS).toString()).doesNotContain("900", "bonus.md");
        assertThat(company.audit("mine").get("caller").toString())
                .isEqualTo("{\"name\":\"in-payroll\",\"via\":\"oidc\"}");
        assertThat(company.as(Company.ADMIN, "GET", "/api/v1/audit/answers.csv?caller=in-payroll&q=mine", "")
                        .body())
                .containsPattern("in-payroll\"?,\"?oidc");
        assertThat(company.get(payroll, "/api/v1/conversations").findValuesAsText("title"))
                .contains(BONUS);
        assertThat(company.get(sales, "/api/v1/conversations").findValuesAsText("title"))
                .doesNotContain(BONUS);
        assertThat(company.as(sales, "GET", "/api/v1/answers/mine", "").statusCode())
                .isEqualTo(404);

        long embedded = ((OnnxEmbedder) company.server.getBean(Embedder.class)).embedded();
        company.regroup("bonus.md", "board");
        assertThat(((OnnxEmbedder) company.server.getBean(Embedder.class)).embedded())
                .isEqualTo(embedded);
        assertThat(company.get(payroll, "/api/v1/answers/mine").toString())
                .contains("\"redacted\":true")
                .doesNotContain("900 euros", "bonus.md");
        company.regroup("bonus.md", "payroll");
        assertThat(company.get(payroll, "/api/v1/answers/mine").toString())
                .contains("900 euros")
                .doesNotContain("redacted");
        assertThat(company.get(company.token("in-payroll"), "/api/v1/answers/mine")
                        .toString())
                .doesNotContain("900 euros");
    }

    @Test
    void aReplacementKeepsTheGroupsAndOneThatIsOpenDoesNotOpenTheOldBytes() {
        company.put("plan.txt?groups=payroll", "The merger is in June.");
        company.put("plan.txt", "The merger is in July.");
        assertThat(List.of(file(payroll, "plan.txt"), file(sales, "plan.txt"))).containsExactly(200, 404);

        int meanwhile = company.server.getBean(Instances.class).exclusively(() -> {
            company.server
                    .getBean(DocumentService.class)
                    .upload("plan.txt", "The party is in May.".getBytes(UTF_8), "", new Given(null, List.of()));
            return file(sales, "plan.txt");
        });

        assertThat(meanwhile).isEqualTo(404);
        await().until(() ->
                company.as(sales, "GET", "/api/v1/files/plan.txt", "").body().contains("party"));
        assertThat(company.as(Company.ADMIN, "PATCH", "/api/v1/documents/plan.txt", Map.of("groups", List.of(" ")))
                        .statusCode())
                .isEqualTo(400);
        company.as(Company.ADMIN, "DELETE", "/api/v1/documents/plan.txt", "");
    }

    @Test
    void aBlankGroupFlagIsRefusedAndLiftsNoRestriction() {
        Path file = Samples.folder().resolve("raise.txt");
        Samples.write(file, "question\nHow large is the raise?");
        List<String> server = List.of("--server", company.api.url(), "--key", Company.ADMIN);
        Command.run("ingest", file, server, "--group", "board, Payroll").exited(0);

        for (String command : List.of("ingest", "eval")) {
            for (String blank : List.of("", " , ")) {
                assertThat(Command.run(command, file, server, "--group", blank)
                                .exited(2)
                                .err())
                        .contains("must name a group");
            }
        }
        assertThat(List.of(file(payroll, "raise.txt"), file(sales, "raise.txt")))
                .containsExactly(200, 404);

        Command.run("ingest", file, server, "--group", "[]").exited(0);
        await().until(() -> file(sales, "raise.txt") == 200);
        Command.run("ingest", "--delete", "raise.txt", server).exited(0);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    @Tag("slow")
    void groupsComeFromTheSettingsAndNeverFromAFile() {
        Samples.write(company.corpus.resolve("legal/x/terms.md"), "---\ngroups: sales\n---\nThe notice is 3 months.");
        Samples.write(company.corpus.resolve("legal/deals/offer.md"), "The offer is 4 million.");
        Samples.write(company.corpus.resolve("legality/x/note.md"), "---\ngroups: board\n---\nThe desk is free.");
        String lawyer = company.token("a-lawyer", "lawyers");
        List<String> paths = List.of("legal/x/terms.md", "legal/deals/offer.md", "legality/x/note.md");
        await().until(() -> paths.stream().allMatch(path -> file(Company.ADMIN, path) == 200));
        assertThat(paths)
                .map(path -> file(lawyer, path) + " " + file(sales, path) + " " + file(Company.BOT, path))
                .containsExactly("200 404 404", "404 404 404", "200 200 200");
        String cookie = signIn(Company.BOT);

        company.settings.putAll(Map.of(
                "plumbline.corpus.folders.legal.groups",
                "sales",
                "plumbline.audit.callers",
                "false",
                "plumbline.http.keys.bot.secret",
                "another-0123456789abcdef"));
        company.restart();

        assertThat(((OnnxEmbedder) company.server.getBean(Embedder.class)).embedded())
                .isZero();
        assertThat(List.of(file(lawyer, paths.get(0)), file(sales, paths.get(0))))
                .containsExactly(404, 200);
        JsonNode answer = company.ask(sales, "How long is the notice?");
        assertThat(answer.get("answer").asText()).contains("3 months");
        assertThat(company.audit(answer.get("id").asText()).get("caller").isNull())
                .isTrue();
        assertThat(Stream.of("answers", "audit/callers", "audit/answers.csv", "audit/questions.jsonl", "labels")
                        .map(path -> company.as(Company.ADMIN, "GET", "/api/v1/" + path, "")))
                .allSatisfy(reply -> assertThat(reply.statusCode() + " " + reply.body())
                        .startsWith("200")
                        .doesNotContain("in-sales"));
        assertThat(withCookie(cookie, "GET", "/v1/models"))
                .as("the session of a key that was changed")
                .isEqualTo(401);
    }

    @Test
    void aTokenThatIsExpiredForeignOrUnsignedIsRefusedWithItsCause() {
        MockOAuth2Server stranger = new MockOAuth2Server();
        stranger.start(InetAddress.getLoopbackAddress(), 0);
        String foreign = stranger.issueToken("other", "any", Company.claims("in-payroll", "plumbline", 3600))
                .serialize();
        stranger.shutdown();
        // One that expires before it was issued would be refused as malformed, with no look at the clock.
        long issued = Instant.now().minusSeconds(1200).getEpochSecond();
        String expired = company.token(new DefaultOAuth2TokenCallback(
                "company", "late", "JWT", List.of("plumbline"), Map.of("scp", "ask", "iat", issued), -600));
        String[] parts = payroll.split("\\.", -1);
        Map.of(
                        expired,
                        "expired",
                        company.token(Company.claims("in-payroll", "another-app", 3600)),
                        "aud claim",
                        foreign,
                        "did not sign",
                        parts[0] + "." + sales.split("\\.", -1)[1] + "." + parts[2],
                        "did not sign",
                        Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8))
                                + "." + parts[1] + ".",
                        "did not sign",
                        "no-token",
                        "needs a token from")
                .forEach((token, cause) -> Stream.of("/api/v1/ask", "/v1/chat/completions", "/mcp")
                        .forEach(endpoint -> {
                            HttpResponse<String> reply = company.as(token, "POST", endpoint, BONUS);
                            assertThat(reply.statusCode() + " " + reply.body())
                                    .startsWith("401")
                                    .contains(cause);
                        }));
    }

    @ParameterizedTest
    @CsvSource({"/v1/models, 200 200 200", "/api/v1/audit/callers, 403 200 200", "/api/v1/documents, 403 403 200"})
    void rolesComeFromGroups(String path, String statuses) {
        assertThat(Stream.of("sales", "Reviewers", "admins")
                        .map(group -> ""
                                + company.as(company.token("someone", group), "GET", path, "")
                                        .statusCode())
                        .collect(joining(" ")))
                .isEqualTo(statuses);
    }

    private static String signIn(String key) {
        return company.api
                .post("/session", Json.write(Map.of("key", key)))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");
    }

    private static int withCookie(String cookie, String method, String path) {
        return company.api.send(method, path, new byte[0], "Cookie", cookie).statusCode();
    }

    @Test
    void aSessionIsNotTheKeyAndEndsOnSigningOut() {
        String cookie = signIn(Company.BOT);
        assertThat(cookie).isNotEqualTo(signIn(Company.BOT));
        assertThat(List.of(
                        withCookie(cookie, "GET", "/v1/models"),
                        withCookie(cookie, "DELETE", "/session"),
                        withCookie(cookie, "GET", "/v1/models")))
                .containsExactly(200, 204, 401);
    }

    @Test
    void anAgentFindsTheIssuerAndGetsErrorsItCanRead() {
        String metadata = company.mcp("none", "ask", Map.of())
                .headers()
                .firstValue("WWW-Authenticate")
                .orElseThrow()
                .replaceFirst(".*resource_metadata=\"([^\"]+)\".*", "$1");
        assertThat(company.api
                        .get(metadata.substring(company.api.url().length()))
                        .body())
                .contains(company.issuer.issuerUrl("company").toString(), company.api.url() + "/mcp");
        assertThat(company.mcp(sales, "ask", Map.of()).body()).contains("\"isError\":true", "is missing");
        assertThat(company.mcp(sales, "search", Map.of("query", "gym", "limit", 101))
                        .body())
                .contains("\"isError\":true", "from 1 to 100");
        assertThat(company.mcp(sales, "check", Map.of("answer", "Tea is hot. ".repeat(31)))
                        .body())
                .contains("\"isError\":true", "at most 30");
        assertThat(Api.json(company.mcp(
                                sales, "check", Map.of("answer", "Tea is hot.", "contexts", List.of("Tea is hot."))))
                        .at("/result/structuredContent/verdict")
                        .asText())
                .isEqualTo("PASS");
    }

    @Test
    void anAnswerIsCheckedAgainstTheCallersDocuments() {
        Map<String, Object> request = Map.of("answer", "The yearly bonus is 900 euros.", "useDocuments", true);
        JsonNode check = company.api.ok(company.as(payroll, "POST", "/api/v1/check", request));
        assertThat(check.get("verdict").asText() + " "
                        + check.at("/citations/0/source").asText())
                .isEqualTo("PASS bonus.md");
        assertThat(check.at("/citations/0/n")).isEqualTo(check.at("/claims/0/evidence/0/n"));
        assertThat(company.api
                        .ok(company.as(sales, "POST", "/api/v1/check", request))
                        .toString())
                .doesNotContain("PASS", "bonus.md");
    }

    @Test
    void kafkaGivesGroupsAsksWithinItsOwnAndRepliesWhereItIsAllowed() throws Exception {
        company.topics.send("documents", "dock.md", "The dock closes at 5.".getBytes(UTF_8), "groups", "A, board");
        await().atMost(Duration.ofMinutes(1)).until(() -> file(Company.ADMIN, "dock.md") == 200);
        assertThat(file(sales, "dock.md")).isEqualTo(404);

        byte[] question = "When does the dock close?".getBytes(UTF_8);
        company.topics.ask("own-topic", question, "replyTopic", "plumbline.shop");
        company.topics.ask("refused-outside", question, "replyTopic", "payments");
        company.topics.ask("refused-ours", question, "replyTopic", "plumbline.documents");

        for (String key : List.of("refused-outside", "refused-ours")) {
            assertThat(Topics.headers(company.topics.awaitOne("dead-letters", key))
                            .get("plumbline.error"))
                    .contains("replyTopic");
            assertThat(Topics.json(company.topics.awaitOne("answers", key))
                            .get("status")
                            .asText())
                    .isEqualTo("failed");
        }
        JsonNode answer = Topics.json(company.topics.awaitOne("shop", "own-topic"));
        assertThat(answer.get("answer").asText()).contains("closes at 5");
        assertThat(company.audit(answer.get("id").asText()).at("/caller/via").asText())
                .isEqualTo("kafka");
        assertThat(company.topics.read("answers", "own-topic")).isEmpty();
        assertThat(company.topics.names()).doesNotContain("payments");
    }
}
