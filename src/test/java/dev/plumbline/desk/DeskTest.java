package dev.plumbline.desk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.plumbline.audit.Tally;
import dev.plumbline.base.Json;
import dev.plumbline.base.Threads;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.records.Eraser;
import dev.plumbline.records.Shares;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Owners, their inboxes, verified answers and findings, with no LLM. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DeskTest {
    private static final String SENDER = "sender-0123456789abcdef";
    private Company company;
    private String hr;
    private String it;
    private String asker;

    /** The lines of settings that choose the database. */
    String database() throws Exception {
        return "";
    }

    @BeforeAll
    void start() throws Exception {
        company = new Company("""
        corpus.folders.hr.owners=hr
        corpus.folders.it.owners=it
        observations.judge-share=0.5
        http.keys.sender.secret=%s
        http.keys.sender.roles=observe
        http.keys.sender.groups=hr
        """.formatted(SENDER) + database());
        hr = company.token("hr-owner", "hr");
        it = company.token("it-owner", "it");
        asker = company.token("asker");
    }

    @AfterAll
    void stop() {
        company.close();
    }

    private int status(String token, String method, String path, Object body) {
        return company.as(token, method, "/api/v1/" + path, body).statusCode();
    }

    private JsonNode get(String token, String path) {
        return company.get(token, "/api/v1/" + path);
    }

    private String verify(String token, Object... fields) {
        HttpResponse<String> reply = company.as(token, "POST", "/api/v1/verified", Json.object(fields));
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(201);
        return Api.json(reply).get("id").asText();
    }

    private String complain(String question) {
        String id = company.ask(asker, question).get("id").asText();
        assertThat(status(
                        asker,
                        "POST",
                        "answers/" + id + "/feedback",
                        Map.of("helpful", false, "comment", "That is old")))
                .isEqualTo(200);
        return id;
    }

    private List<JsonNode> findings(String token, String about) {
        return await().atMost(Duration.ofMinutes(1))
                .until(
                        () -> get(token, "findings"),
                        reply -> reply.at("/scan/state").asText().equals("done"))
                .get("findings")
                .valueStream()
                .filter(each -> each.toString().contains(about))
                .toList();
    }

    @Test
    void anOwnerManagesTheirOwnDocumentsAndNothingElse() {
        company.put("it/vpn.md", "The VPN needs a token.");
        company.put("hr/board.md?groups=board", "The board meets in May.");

        assertThat(status(hr, "PUT", "documents/hr/desks.md", "Desks are shared."))
                .isEqualTo(201);
        assertThat(get(hr, "documents").findValuesAsText("path"))
                .contains("hr/desks.md")
                .doesNotContain("it/vpn.md", "hr/board.md");
        for (String path : List.of("it/vpn.md", "hr/board.md", "hrx/a.md")) {
            Stream.of("GET", "PUT", "PATCH", "DELETE")
                    .forEach(method -> assertThat(status(hr, method, "documents/" + path, "{\"groups\": []}"))
                            .as(method + " " + path)
                            .isEqualTo(403));
            assertThat(status(hr, "POST", "outdated", Map.of("source", path))).isEqualTo(403);
        }
        assertThat(status(hr, "PUT", "documents/hr/../it/vpn.md", "No token.")).isEqualTo(400);
        Stream.of("answers", "missing", "audit/summary")
                .forEach(path -> assertThat(status(hr, "GET", path, "")).isEqualTo(403));
        Stream.of("inbox", "verified", "findings", "documents", "regressions.jsonl")
                .forEach(path -> Stream.of(asker, SENDER)
                        .forEach(token ->
                                assertThat(status(token, "GET", path, "")).isEqualTo(403)));
        assertThat(status(hr, "DELETE", "documents/hr/desks.md", "")).isEqualTo(204);
    }

    @Test
    void nothingThatIsSaidOfAnAnswerOutlivesADeletionAtTheSameMoment() {
        company.put("hr/lockers.md", "Lockers are emptied every Friday.");
        Map<String, Function<String, Integer>> additions = Map.of(
                "outcomes", id -> status(hr, "POST", "inbox/" + id, Map.of("outcome", "fixed", "note", "Thanks")),
                "shares", id -> status(asker, "POST", "answers/" + id + "/share", ""),
                "feedback", id -> status(asker, "POST", "answers/" + id + "/feedback", Map.of("comment", "Too soon")));
        additions.forEach((table, add) -> {
            String id = complain("When are lockers emptied?");

            assertThat(duringTransaction(
                            () -> company.server.getBean(Eraser.class).deleteAnswer(id, null), () -> add.apply(id)))
                    .as(table)
                    .isEqualTo(404);
            assertThat(rows(table, id)).as(table).isZero();
        });

        String id = complain("When are lockers emptied?");
        assertThat(duringTransaction(
                        () -> company.server.getBean(Shares.class).share(id),
                        () -> status(asker, "DELETE", "answers/" + id, "")))
                .isEqualTo(204);
        assertThat(rows("shares", id)).isZero();
    }

    /** The status of a request that arrives when the work is done, but not yet committed. */
    private int duringTransaction(Runnable work, Supplier<Integer> request) {
        return company.server
                .getBean(TransactionTemplate.class)
                .execute(transaction -> {
                    work.run();
                    CompletableFuture<Integer> status = CompletableFuture.supplyAsync(request);
                    Threads.pause(Duration.ofMillis(500));
                    return status;
                })
                .join();
    }

    private int rows(String table, String id) {
        return company.server
                .getBean(JdbcClient.class)
                .sql("SELECT count(*) FROM " + table + " WHERE id = ?")
                .param(id)
                .query(Integer.class)
                .single();
    }

    @Test
    void aComplaintReachesItsOwnerAndAnOutdatedDocumentIsSilentUntilItChanges() {
        company.put("hr/parking.md", "Parking permits cost 30 euros a month.");
        String id = complain("What do parking permits cost?");

        assertThat(get(hr, "inbox").get("items"))
                .filteredOn(item -> item.get("id").asText().equals(id))
                .singleElement()
                .asString()
                .contains("complaint", "That is old", "hr/parking.md");
        assertThat(get(it, "inbox").toString()).doesNotContain(id);
        assertThat(status(it, "POST", "inbox/" + id, Map.of("outcome", "dismissed")))
                .isEqualTo(404);
        assertThat(status(
                        hr,
                        "POST",
                        "inbox/" + id,
                        Map.of("outcome", "outdated", "source", "hr/parking.md", "note", "Thanks")))
                .isEqualTo(200);

        assertThat(get(hr, "inbox").toString()).doesNotContain(id);
        assertThat(get(asker, "answers/" + id).get("outcome").toString()).contains("outdated", "Thanks", "hr-owner");
        assertThat(company.ask(asker, "What do parking permits cost?").toString())
                .doesNotContain("30 euros");
        assertThat(company.as(hr, "GET", "/api/v1/regressions.jsonl", "").body())
                .contains(id, "must_not_contain");
        company.put("hr/parking.md", "Parking permits cost 45 euros a month.");
        assertThat(company.ask(asker, "What do parking permits cost?")
                        .get("answer")
                        .asText())
                .contains("45 euros");
    }

    @Test
    void aGapReachesTheOwnerOfTheNearestDocumentAndLeavesOnceItIsFilled() {
        company.put("it/monitors.md", "Monitors are ordered through the service desk.");
        String question = "How many inches of colour gamut, nits and pixels suit film grading monitors?";
        String id = company.ask(asker, question).get("id").asText();
        company.audit(id);
        company.server.getBean(Tally.class).catchUp();

        assertThat(get(it, "inbox").get("items"))
                .filteredOn(item -> item.get("id").asText().equals(id))
                .singleElement()
                .asString()
                .contains("gap", "it/monitors.md");
        String verified =
                verify(it, "question", question, "answer", "27 inches.", "sources", List.of("it/monitors.md"));
        assertThat(status(it, "POST", "inbox/" + id, Map.of("outcome", "verified", "verified", verified)))
                .isEqualTo(200);
        assertThat(get(it, "inbox").toString()).doesNotContain(id);
        assertThat(get(Company.ADMIN, "audit/gaps").toString()).doesNotContain("inches");
        assertThat(status(asker, "DELETE", "answers/" + id, "")).isEqualTo(204);
        assertThat(company.as(it, "GET", "/api/v1/regressions.jsonl", "").body())
                .contains(verified)
                .doesNotContain(id);
    }

    @Test
    void aVerifiedAnswerIsServedFirstUntilItsSourceChanges() {
        company.put("hr/gym.md", "The gym subsidy is 20 euros.");
        String question = "How much is the gym subsidy?";
        company.ask(asker, question);
        assertThat(status(
                        it,
                        "POST",
                        "verified",
                        Map.of("question", question, "answer", "None.", "sources", List.of("hr/gym.md"))))
                .isEqualTo(403);
        String id = verify(hr, "question", question, "answer", "It is 25 euros.", "sources", List.of("hr/gym.md"));

        JsonNode answer = company.ask(asker, "  how much is the GYM subsidy");
        assertThat(Stream.of("/answer", "/verified/id", "/verified/by", "/citations/0/source")
                        .map(at -> answer.at(at).asText()))
                .containsExactly("It is 25 euros.", id, "hr-owner", "hr/gym.md");
        assertThat(company.audit(answer.get("id").asText()).has("withdrawn")).isFalse();
        assertThat(company.ask(asker, "How much is the gym subsidy in Spain?").has("verified"))
                .isFalse();
        assertThat(status(it, "DELETE", "verified/" + id, "")).isEqualTo(404);

        company.put("hr/gym.md", "The gym subsidy is 40 euros.");
        assertThat(company.ask(asker, question).get("answer").asText()).contains("40 euros");
        assertThat(get(hr, "inbox").at("/items/0").toString()).contains(id, "suspended");
        assertThat(status(hr, "PUT", "verified/" + id, get(hr, "verified/" + id)))
                .isEqualTo(200);
        assertThat(company.ask(asker, question).at("/verified/id").asText()).isEqualTo(id);
    }

    @Test
    void aVerifiedAnswerKeepsNoTextOfADeletedSourceAndCitesItAgainOnceItIsBack() {
        String text = "Lockers are cleared by the pelican every Friday.";
        String question = "When are lockers cleared?";
        company.put("hr/lockers.md", text);
        String id = verify(hr, "question", question, "answer", "Weekly.", "sources", List.of("hr/lockers.md"));
        Callable<String> stored = () -> company.server
                .getBean(JdbcClient.class)
                .sql("SELECT sources FROM verified WHERE id = ?")
                .param(id)
                .query(String.class)
                .single();
        await().until(stored, sources -> sources.contains("pelican"));

        assertThat(status(hr, "DELETE", "documents/hr/lockers.md", "")).isEqualTo(204);
        await().atMost(Duration.ofMinutes(1)).until(stored, sources -> !sources.contains("pelican"));
        assertThat(get(hr, "verified/" + id).get("state").asText()).isEqualTo("suspended");

        company.put("hr/lockers.md", text);
        JsonNode answer = company.ask(asker, question);
        assertThat(Stream.of("/verified/id", "/citations/0/text")
                        .map(at -> answer.at(at).asText()))
                .containsExactly(id, text);
    }

    @Test
    void aVerifiedAnswerKeepsToItsGroupsItsSourcesAndItsEnd() {
        company.put("hr/bands.md?groups=hr", "Pay bands are confidential.");
        String closed =
                verify(Company.ADMIN, "question", "Who leaves?", "answer", "The zebra.", "groups", List.of("hr"));
        verify(hr, "question", "What is band 4?", "answer", "The okapi.", "sources", List.of("hr/bands.md"));
        verify(Company.ADMIN, "question", "Is it on?", "answer", "The tapir.", "until", "2020-01-01");

        Stream.of("Who leaves?", "What is band 4?", "Is it on?")
                .forEach(question ->
                        assertThat(company.ask(asker, question).has("verified")).isFalse());
        assertThat(company.ask(hr, "What is band 4?").get("answer").asText()).isEqualTo("The okapi.");
        String given = company.ask(hr, "Who leaves?").get("id").asText();
        company.audit(given);
        assertThat(get(hr, "answers/" + given).toString()).contains("zebra");
        assertThat(get(company.token("reviewer", "reviewers"), "answers/" + given)
                        .toString())
                .doesNotContain("zebra");
        assertThat(status(Company.ADMIN, "DELETE", "verified/" + closed, "")).isEqualTo(204);
        assertThat(get(company.token("reviewer", "reviewers"), "answers/" + given)
                        .toString())
                .doesNotContain("zebra");
    }

    @Test
    void aConflictIsShownToThoseWhoReadBothSidesAndSettlingItChangesTheAnswers() {
        company.put("hr/leave.md?groups=hr,it", "Staff get 28 days of paid holiday a year.");
        assertThat(status(hr, "POST", "findings/scan", "")).isEqualTo(202);
        company.put(
                "it/faq-2019.md",
                "Staff get 24 days of paid holiday a year. The printer is on the third floor.\n\nBadges are issued at the front desk.");
        String question = "How many days of paid holiday do staff get?";
        assertThat(company.ask(asker, question).get("answer").asText()).contains("24 days");

        List<JsonNode> found = findings(it, "faq-2019");
        assertThat(found).map(each -> each.get("kind").asText()).containsExactly("conflict", "stale");
        assertThat(found.get(0).at("/sides/1").toString())
                .contains("Staff get 24 days of paid holiday a year.", "\"date\":\"2019\"", "\"cited\":1");
        assertThat(findings(company.token("reviewer", "reviewers"), "holiday a year"))
                .map(each -> each.get("kind").asText())
                .containsExactly("stale");

        String settle = "findings/" + found.get(0).get("id").asText() + "/settle";
        assertThat(status(hr, "POST", settle, Map.of("holds", "hr/leave.md"))).isEqualTo(403);
        assertThat(status(it, "POST", settle, Map.of("holds", "hr/leave.md"))).isEqualTo(204);
        assertThat(company.ask(asker, question).toString()).doesNotContain("24 days");
        assertThat(company.ask(it, question).toString()).contains("28 days").doesNotContain("24 days");
        assertThat(company.search(it, "Where is the printer?"))
                .contains("third floor")
                .doesNotContain("24 days");
        assertThat(findings(it, "conflict")).isEmpty();

        assertThat(status(
                        it,
                        "DELETE",
                        "outdated/" + get(it, "outdated").at("/outdated/0/id").asText(),
                        ""))
                .isEqualTo(204);
        assertThat(findings(it, "conflict")).hasSize(1);
        assertThat(status(it, "DELETE", "documents/it/faq-2019.md", "")).isEqualTo(204);
        assertThat(findings(it, "faq-2019")).isEmpty();
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(company.server
                                .getBean(JdbcClient.class)
                                .sql("SELECT statements FROM findings")
                                .query(String.class)
                                .list())
                        .noneMatch(quotes -> quotes.contains("faq-2019")));
    }

    @Test
    void aNearCopyIsOneFinding() {
        String text =
                "Visitors sign in at reception. Visitors wear a lanyard at all times. Hosts escort their visitors out. Deliveries go to the loading dock.";
        company.put("it/visitors.md", text);
        company.put("it/visitors-copy.md", text + " Couriers may wait in the lobby.");
        status(it, "POST", "findings/scan", "");

        List<JsonNode> found = findings(it, "visitors");
        assertThat(found).map(each -> each.get("kind").asText()).containsExactly("duplicate");
        JsonNode sample = found.get(0).at("/sides/0");
        company.server
                .getBean(Outdated.class)
                .mark(
                        sample.get("source").asText(),
                        sample.get("title").asText(),
                        sample.get("quote").asText(),
                        "it");
        assertThat(findings(it, "visitors")).hasSize(1);
        assertThat(status(it, "DELETE", "findings/" + found.get(0).get("id").asText(), ""))
                .isEqualTo(204);
        assertThat(findings(it, "visitors")).isEmpty();
    }

    @Test
    void aSenderOfObservationsDoesNothingElseAndOnlyAShareIsJudged() {
        company.put("hr/kiln.md?groups=hr", "The kiln is fired on Mondays, says the heron.");
        List<String> ids = IntStream.range(0, 12).mapToObj(i -> "sent-" + i).toList();
        assertThat(status(
                        SENDER,
                        "POST",
                        "observations",
                        ids.stream()
                                .map(id -> Map.of(
                                        "id",
                                        id,
                                        "bot",
                                        "b",
                                        "question",
                                        "When is the kiln fired?",
                                        "answer",
                                        "The kiln is fired on Mondays."))
                                .toList()))
                .isEqualTo(202);

        List<String> judged =
                ids.stream().filter(id -> company.audit(id).hasNonNull("check")).toList();
        assertThat(judged).hasSizeBetween(2, 10);
        assertThat(company.audit(judged.get(0)).toString()).contains("heron");
        Stream.of(SENDER, company.token("reviewer", "reviewers"))
                .forEach(token -> assertThat(
                                get(token, "answers/" + judged.get(0)).toString())
                        .contains("faithfulness")
                        .doesNotContain("heron", "kiln.md"));
        company.server.getBean(Tally.class).catchUp();
        assertThat(get(Company.ADMIN, "audit/summary?bot=b").findValues("judged").stream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(judged.size());
        assertThat(status(SENDER, "POST", "ask", "Why?")).isEqualTo(403);
        assertThat(status(SENDER, "DELETE", "answers/sent-0", "")).isEqualTo(403);
        assertThat(status(asker, "POST", "observations", "{}")).isEqualTo(403);
    }

    @Test
    void evalAsksALiveServerAsAGroup() {
        company.put("hr/bonus.md?groups=payroll", "The yearly bonus is 900 euros.");
        Path rows = Samples.folder().resolve("rows.jsonl");
        Samples.write(rows, "{\"question\": \"How much is the yearly bonus?\", \"must_contain\": [[\"900\"]]}");
        Function<String, List<Object>> as = group -> List.of(
                "eval",
                rows,
                "--server",
                company.api.url(),
                "--group",
                group,
                "--min=correctness=1",
                "--plumbline.models.enabled=false",
                "--out",
                rows.resolveSibling("out"));

        Command.run(as.apply("payroll"), "--key", Company.ADMIN).exited(0);
        Command.run(as.apply("it"), "--key", Company.ADMIN).exited(1);
        assertThat(Command.run(as.apply("payroll"), "--key", asker).exited(1).out())
                .contains("Only an administrator");
        assertThat(Command.run(as.apply("payroll"), "--key", "wrong-0123456789abcdef")
                        .exited(2)
                        .err())
                .isNotEmpty();
    }

    @Test
    @Tag("full")
    void theLoopLeadsFromAThumbDownToAPassingRegressionRun() throws Exception {
        company.put("hr/mileage.md", "Mileage is refunded at 20 cents a kilometre.");
        String question = "At what rate is mileage refunded?";
        try (Chromium chromium = new Chromium()) {
            Page chat = chromium.open(company.api.url());
            chat.setExtraHTTPHeaders(Map.of("Authorization", "Bearer " + asker));
            chat.navigate("/");
            chat.getByRole(AriaRole.TEXTBOX).first().fill(question);
            chat.keyboard().press("Enter");
            Chromium.button(chat, "Not helpful").click();
            chat.getByLabel("What was wrong or missing?").fill("It went up in March");
            chat.locator("form.comment button").click();
            chat.getByText("Thank you.").waitFor();

            Page desk = chromium.open(company.api.url());
            desk.setExtraHTTPHeaders(Map.of("Authorization", "Bearer " + hr));
            desk.navigate("/inbox");
            Locator item = desk.locator("li", new Page.LocatorOptions().setHasText("It went up in March"));
            item.getByLabel("A note to the asker").fill("You are right");
            item.getByText("Write a verified answer").click();
            item.getByLabel("The right answer").fill("Mileage is refunded at 30 cents a kilometre.");
            Chromium.assertSound(desk);
            item.getByText("Save the verified answer").click();
            item.waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.DETACHED));

            chat.reload();
            chat.getByText("You are right").waitFor();
            chat.getByRole(AriaRole.TEXTBOX).last().fill(question);
            chat.keyboard().press("Enter");
            chat.getByText("by hr-owner").waitFor();
            assertThat(chat.textContent("main")).contains("30 cents");

            Path rows = Samples.folder().resolve("regressions.jsonl");
            Samples.write(
                    rows,
                    company.as(
                                    hr,
                                    "GET",
                                    desk.getByText("Export the regression set").getAttribute("href"),
                                    "")
                            .body());
            assertThat(Files.readAllLines(rows))
                    .filteredOn(line -> line.contains("30 cents"))
                    .hasSize(2);
            Command.run(
                            "eval",
                            rows,
                            "--server",
                            company.api.url(),
                            "--key",
                            hr,
                            "--min=correctness=1",
                            "--max=wrong_answers=0",
                            "--plumbline.models.enabled=false",
                            "--out",
                            rows.resolveSibling("out"))
                    .exited(0);
        }
    }

    @Test
    @Tag("full")
    void aDipInABotsChartLeadsToItsClaimsInTwoClicks() throws Exception {
        List<String> ids = IntStream.range(0, 8).mapToObj(i -> "dip-" + i).toList();
        status(
                SENDER,
                "POST",
                "observations",
                ids.stream()
                        .map(id -> Map.of(
                                "id",
                                id,
                                "bot",
                                "<b>shop",
                                "version",
                                "7",
                                "question",
                                "Is tea hot?",
                                "answer",
                                "Tea costs 9 euros.",
                                "contexts",
                                List.of("Tea is hot.")))
                        .toList());
        ids.forEach(company::audit);
        company.server.getBean(Tally.class).catchUp();
        try (Chromium chromium = new Chromium()) {
            Page page = chromium.open(company.api.url());
            page.setExtraHTTPHeaders(Map.of("Authorization", "Bearer " + Company.ADMIN));
            page.navigate("/audit");
            page.locator("figure", new Page.LocatorOptions().setHasText("<b>shop 7"))
                    .locator("rect.column")
                    .last()
                    .click();
            page.locator("table a", new Page.LocatorOptions().setHasText("Is tea hot?"))
                    .first()
                    .click();

            assertThat(page.locator("dialog .claims").textContent()).contains("Tea costs 9 euros.", "unsupported");
            Chromium.button(page, "Close").click();
            Chromium.assertSound(page);
        }
    }
}
