package dev.plumbline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.base.Json;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.Topics;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** A server set up as for production, on a data folder of the first release. The shared one has no keys, so this is a second. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GuardedServerTest {
    private static final String LAPTOPS = "When are laptops replaced?";
    private static final ScriptedLlm LLM = new ScriptedLlm();
    private static final List<String> SPANS = new CopyOnWriteArrayList<>();
    private static final LoopbackServer LANGSMITH = new LoopbackServer(exchange -> {
        SPANS.add(exchange.getRequestURI() + " " + exchange.getRequestHeaders().getFirst("x-api-key") + " "
                + exchange.getRequestHeaders().getFirst("X-Tenant-Id") + " "
                + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.ISO_8859_1));
        LoopbackServer.send(exchange, 200, new byte[0]);
    });
    private static final Path CORPUS = Samples.corpus();
    private static final Path DATA = Samples.folder();
    private static ConfigurableApplicationContext server;

    private static ConfigurableApplicationContext start(Path data) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "LANGSMITH_TRACING",
                "true",
                "LANGSMITH_API_KEY",
                "ls-key",
                "LANGSMITH_WORKSPACE_ID",
                "team",
                "LANGSMITH_ENDPOINT",
                LANGSMITH.url()));
        """
                corpus.dir=%s data.dir=%s http.port=0 kafka.port=0 models.enabled=false audit.sweep=500ms audit.text=false http.threads=2 http.rate=200
                llm.provider=openai llm.base-url=%s llm.model=writer llm.api-key=llm-s3cret llm.fallback.model=spare llm.breaker-failures=2 llm.breaker-pause=2s llm.retries=0
                llm.roles.judge.provider=none llm.roles.grader.provider=none llm.roles.checker.provider=none answer.reuse=0
                http.keys.hr.tags=People http.keys.reviewer.roles=review http.keys.admin.roles=admin""".formatted(CORPUS, data, LLM.url())
                .lines()
                .flatMap(line -> Stream.of(line.split(" (?=[a-z]+\\.[\\w.-]+=)")))
                .forEach(pair -> settings.put(
                        "plumbline." + pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1)));
        Stream.of("app", "hr", "hasty", "reviewer", "admin")
                .forEach(name -> settings.put("plumbline.http.keys." + name + ".secret", secret(name)));
        return Server.start(settings);
    }

    @BeforeAll
    static void upgrade() {
        DataSource released = new DriverManagerDataSource("jdbc:sqlite:" + DATA.resolve("plumbline.db"));
        Flyway.configure()
                .dataSource(released)
                .locations("classpath:db/sqlite")
                .target("1")
                .load()
                .migrate();
        new ResourceDatabasePopulator(new ClassPathResource("format-1.sql")).execute(released);
        server = start(DATA);
    }

    @AfterAll
    static void stop() {
        server.close();
        LANGSMITH.close();
        LLM.close();
    }

    @BeforeEach
    void reset() {
        LLM.reset();
        LLM.says("writer", Samples.LAPTOP);
    }

    private static String secret(String key) {
        return key + "-0123456789abcdef";
    }

    private static HttpResponse<String> as(String key, String method, String path, String body) {
        return Api.of(server).send(method, path, body.getBytes(UTF_8), "Authorization", "Bearer " + secret(key));
    }

    private static JsonNode ask(String key, String body) {
        return Api.of(server).ok(as(key, "POST", "/api/v1/ask", body));
    }

    private static Topics topics() {
        return new Topics(server.getBean(Cluster.class).address(), secret("admin"));
    }

    @Test
    void aReleasedAnswerOpensIsListedAndIsAuditedWithoutItsText() {
        assertThat(as("admin", "GET", "/api/v1/answers/released", "").body()).contains(Samples.LAPTOP);
        assertThat(as("admin", "GET", "/api/v1/answers?q=released+every", "").body())
                .contains(LAPTOPS);
        assertThat(Topics.json(topics().awaitOne("audit", "released")).toString())
                .contains("\"verdict\":\"PASS\"")
                .doesNotContain("replaced");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /                          | 401 200 200 200
            GET    | /audit                     | 401 403 200 200
            GET    | /documents                 | 401 403 403 200
            POST   | /api/v1/ask                | 401 400 403 400
            POST   | /api/v1/ask/               | 401 403 403 404
            GET    | /v1/models                 | 401 200 403 200
            GET    | /api/v1/answers            | 401 403 200 200
            GET    | /api/v1/answers/released   | 401 404 200 200
            GET    | /api/v1/audit/answers.csv  | 401 403 200 200
            DELETE | /api/v1/documents/a.txt    | 401 403 403 404
            GET    | /actuator/prometheus       | 401 403 200 200
            GET    | /actuator/health/readiness | 200 200 200 200
            """)
    void eachRoleReachesWhatItShould(String method, String path, String statuses) {
        assertThat(Stream.of("nobody", "app", "reviewer", "admin")
                        .map(key -> "" + as(key, method, path, "").statusCode())
                        .collect(joining(" ")))
                .isEqualTo(statuses);
    }

    @Test
    void aConfinedKeySeesOnlyItsTags() {
        assertThat(Api.json(as("hr", "POST", "/api/v1/search", "{\"query\": \"laptops\"}"))
                        .findValuesAsText("source"))
                .containsExactly("people/leave.md");
        assertThat(ask("hr", "latpops replaced?").toString()).doesNotContain("laptop");
        assertThat(as("hr", "POST", "/api/v1/ask", "{\"question\": \"Why?\", \"tags\": [\"it\"]}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(as("hr", "GET", "/api/v1/files/laptop.txt", "").statusCode()).isEqualTo(404);
        assertThat(as("hr", "GET", "/api/v1/samples", "").body())
                .contains("leave")
                .doesNotContain("laptop");
    }

    /** Publishing waits for the lock that this test holds, so the replacements stay "indexing" meanwhile. */
    @Test
    void aConfinedKeyNeverGetsTheBytesOfAReplacementThatIsStillIndexing() throws IOException {
        Path memo = CORPUS.resolve("memo.md");
        as("admin", "PUT", "/api/v1/documents/plan.txt?tags=people", "The party is in May.");
        Samples.write(memo, "---\ntags: people\n---\nThe gym is open.");
        await().until(() -> as("hr", "GET", "/api/v1/files/memo.md", "").body().contains("gym"));

        List<HttpResponse<String>> meanwhile = server.getBean(Instances.class).exclusively(() -> {
            server.getBean(DocumentService.class)
                    .upload(
                            "plan.txt",
                            "The merger is in June.".getBytes(UTF_8),
                            "",
                            new Given(List.of("board"), null));
            Samples.write(memo, "---\ntags: board\n---\nThe merger is secret.");
            return Stream.of("plan.txt", "memo.md")
                    .map(path -> as("hr", "GET", "/api/v1/files/" + path, ""))
                    .toList();
        });

        assertThat(meanwhile).map(HttpResponse::statusCode).containsExactly(404, 404);
        await().until(() ->
                as("admin", "GET", "/api/v1/files/plan.txt", "").body().contains("merger"));
        assertThat(as("hr", "GET", "/api/v1/files/plan.txt", "").statusCode()).isEqualTo(404);
        as("admin", "DELETE", "/api/v1/documents/plan.txt", "");
        Files.delete(memo);
        await().until(() -> as("admin", "GET", "/api/v1/documents/memo.md", "").statusCode() == 404);
    }

    @Test
    void aConfinedKeyGetsTheSameRepliesAsIfAHiddenDocumentDidNotExist() {
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
        Supplier<List<String>> replies = () -> {
            String conversation = UUID.randomUUID().toString();
            return Stream.of("blorvex quintrax zandiful", "What about it?", "quintraz")
                    .map(question ->
                            ask("hr", Json.write(Map.of("question", question, "conversationId", conversation))))
                    .map(answer -> answer.get("status") + " " + Api.steps(answer) + answer.findValues("detail")
                            + answer.get("nearest"))
                    .toList();
        };
        List<String> without = replies.get();
        assertThat(as("admin", "PUT", "/api/v1/documents/board/deal.txt", "We are buying Quintrax.")
                        .statusCode())
                .isEqualTo(201);

        assertThat(replies.get()).isEqualTo(without);
        assertThat(ask("app", "quintrax").get("nearest").toString()).contains("Quintrax");
        as("admin", "DELETE", "/api/v1/documents/board/deal.txt", "");
    }

    @Test
    void answersAndConversationsBelongToTheirKeyAndCanBeDeleted() {
        String request = Json.write(Map.of("question", LAPTOPS, "id", "own", "conversationId", "chat"));
        ask("app", request);
        topics().awaitOne("audit", "own");

        assertThat(as("hasty", "POST", "/api/v1/ask", request).statusCode()).isEqualTo(409);
        assertThat(as("hr", "GET", "/api/v1/conversations/chat", "").body()).doesNotContain("laptops");
        assertThat(ask("hr", "{\"question\": \"Why?\", \"conversationId\": \"chat\"}")
                        .at("/trace/1/detail/turns")
                        .asInt(-1))
                .isZero();
        assertThat(as("app", "POST", "/api/v1/answers/own/feedback", "{\"hallucinated\": true}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(as("reviewer", "DELETE", "/api/v1/answers/own", "").statusCode())
                .isEqualTo(404);

        assertThat(as("app", "DELETE", "/api/v1/conversations/chat", "").statusCode())
                .isEqualTo(204);
        assertThat(as("admin", "GET", "/api/v1/answers/own", "").statusCode()).isEqualTo(404);
        assertThat(as("hr", "GET", "/api/v1/conversations/chat", "").body()).contains("Why?");
        Topics topics = topics();
        assertThat(await().until(() -> topics.read("audit", "own"), records -> records.size() == 2)
                        .get(1)
                        .value())
                .isNull();
    }

    @Test
    void aBrowserSignsInForACookie() {
        Api api = Api.of(server);
        assertThat(api.send("GET", "/", new byte[0], "Accept", "text/html").body())
                .contains("Sign in");
        String cookie = api.post("/session", Json.write(Map.of("key", secret("app"))))
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();

        assertThat(cookie).contains("HttpOnly", "SameSite=Lax");
        assertThat(api.send("GET", "/v1/models", new byte[0], "Cookie", cookie.substring(0, cookie.indexOf(';')))
                        .statusCode())
                .isEqualTo(200);
        assertThat(api.get("/actuator/health/readiness").body()).isEqualTo("{\"status\":\"UP\"}");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void tooManyRequestsAndTooManyClaimsAreRefused() {
        HttpResponse<String> refused = Stream.generate(() -> as("hasty", "GET", "/v1/models", ""))
                .limit(2000)
                .filter(reply -> reply.statusCode() != 200)
                .findFirst()
                .orElseThrow();

        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.headers().firstValue("Retry-After")).contains("1");
        assertThat(as(
                                "app",
                                "POST",
                                "/api/v1/check",
                                Json.write(Map.of("answer", "Tea is hot. ".repeat(1001), "contexts", List.of())))
                        .statusCode())
                .isEqualTo(413);
    }

    @Test
    void aFailingLlmIsLeftAloneWhileTheFallbackAnswersAndHealthNamesIt() {
        LLM.responds("writer", ScriptedLlm.error(500, "down", "Down"));
        LLM.says("spare", Samples.LAPTOP);

        Stream.generate(() -> ask("app", LAPTOPS))
                .limit(4)
                .forEach(answer ->
                        assertThat(answer.findValuesAsText("fallback")).contains("openai:spare"));

        assertThat(LLM.calls("writer")).hasSize(2);
        assertThat(Api.json(as("admin", "GET", "/actuator/health", ""))
                        .at("/components/llm")
                        .toString())
                .contains("DOWN", "is failing")
                .doesNotContain("s3cret");
        LLM.says("writer", Samples.LAPTOP);
        await().pollInterval(Duration.ofMillis(500))
                .until(() -> ask("app", LAPTOPS).findValues("fallback").isEmpty());
    }

    @Test
    void oneTraceRunsFromTheEndpointToTheAuditWithNoTextAndTheMetricsCountIt() throws IOException {
        String trace = "7472616365207472616365207472616f";
        String id = Api.json(Api.of(server)
                        .send(
                                "POST",
                                "/api/v1/ask",
                                LAPTOPS.getBytes(UTF_8),
                                "X-Api-Key",
                                secret("app"),
                                "traceparent",
                                "00-" + trace + "-7061726570617265-01"))
                .get("id")
                .asText();
        topics().awaitOne("audit", id);

        // In protobuf a span's name follows its trace's id, its own and its parent's.
        await().untilAsserted(() -> Stream.of("retrieve", "chat writer", "gate", "audit")
                .forEach(name ->
                        assertThat(String.join("", SPANS)).containsPattern("(?s)trace trace trao.{22}" + name)));
        assertThat(String.join("", SPANS))
                .startsWith("/otel/v1/traces ls-key team")
                .containsPattern("(?s)trace trace trao.{12}question") // it has no parent there,
                .containsPattern("(?s)trace trace trao..parepare") // and links to the caller's span
                .contains("gen_ai.usage.input_tokens")
                .doesNotContain("aptops", "s3cret", secret("app"));
        List<String> used = Pattern.compile("plumbline_[a-z_]+")
                .matcher(Files.readString(Path.of("monitoring/alerts.yml"))
                        + Files.readString(Path.of("monitoring/dashboard.json")))
                .results()
                .map(MatchResult::group)
                .filter(name ->
                        !name.startsWith("plumbline_source_")) // this server has no source; SourcesTest has them
                .toList();
        assertThat(as("reviewer", "GET", "/actuator/prometheus", "").body())
                .containsPattern("plumbline_answers_total\\{status=\"answered\"} [1-9]")
                .contains(used);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    @Tag("slow")
    void overloadIsShedStoppingDrainsAndABackupRestores() throws Exception {
        Path restored = Samples.folder();
        as("admin", "PUT", "/api/v1/documents/owls.txt", "Owls hunt at night.");
        Command.run("backup", restored.resolve("plumbline.db"), "--data", DATA).exited(0);
        CompletableFuture<Void> release = new CompletableFuture<Void>().orTimeout(30, TimeUnit.SECONDS);
        LLM.on(
                "writer",
                call -> release.thenApply(done -> ScriptedLlm.text(Samples.LAPTOP))
                        .join());
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<JsonNode>> inHand = Stream.generate(() -> threads.submit(() -> ask("app", LAPTOPS)))
                .limit(2)
                .toList();
        await().until(() -> LLM.calls("writer").size() == 2);

        HttpResponse<String> shed = as("app", "POST", "/api/v1/ask", LAPTOPS);
        Future<?> stopped = threads.submit(server::close);
        await().until(() -> as("app", "POST", "/api/v1/ask", LAPTOPS).body().contains("stopping"));
        release.complete(null);

        assertThat(shed.statusCode() + " "
                        + shed.headers().firstValue("Retry-After").orElseThrow())
                .isEqualTo("503 2");
        for (Future<JsonNode> answer : inHand) {
            assertThat(answer.get().get("status").asText()).isEqualTo("answered");
        }
        stopped.get();
        threads.shutdown();
        server = start(restored);
        assertThat(as("admin", "GET", "/api/v1/answers/released", "").statusCode())
                .isEqualTo(200);
        assertThat(as("app", "POST", "/api/v1/search", "{\"query\": \"owls\"}").body())
                .contains("Owls hunt at night.");
    }
}
