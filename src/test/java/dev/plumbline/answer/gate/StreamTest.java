package dev.plumbline.answer.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerText;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Threads;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.LiveAnswer;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import dev.plumbline.text.Notices;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest extends ServiceTest {
    private static final String QUESTION = "How much paid leave do staff get?";
    private static final String FIRST = "Staff get 23 days of paid leave a year.";
    private static final String SECOND = "Up to 4 unused days carry over.";

    private final CompletableFuture<Void> release =
            new CompletableFuture<Void>().completeOnTimeout(null, 60, TimeUnit.SECONDS);

    @AfterEach
    void letItFinish() {
        release.complete(null);
    }

    /** The writer stops after the first words, until it is released. */
    private void writes(String first, Consumer<ScriptedLlm.Events> rest) {
        LLM.responds("writer", ScriptedLlm.stream(events -> {
            events.text(first);
            release.join();
            rest.accept(events);
        }));
    }

    private static LiveAnswer ask(String id) throws IOException {
        return new LiveAnswer(API, Map.of("question", QUESTION, "id", id));
    }

    private static JsonNode recorded(String id) {
        return API.ok(API.get("/api/v1/answers/" + id));
    }

    @Test
    void aClearedSentenceIsSentWhileTheNextIsBeingWritten() throws IOException {
        writes(
                FIRST + " [s1] Up to ",
                events -> events.text("4 unused days carry over. [s2]").end("stop"));
        try (LiveAnswer live = ask("early")) {
            assertThat(live.next()).isEqualTo(FIRST + " [1]");
            assertThat(release).isNotDone();
            release.complete(null);
            assertThat(live.end().get("answer").asText())
                    .isEqualTo(FIRST + " [1] " + SECOND + " [1]")
                    .isEqualTo(live.text());
            assertThat(live.end().at("/usage/outputTokens").asInt()).isEqualTo(10);
        }
    }

    @Test
    void whatIsInDoubtWaitsForTheJudgeAndSoDoesAllAfterIt() throws IOException {
        LLM.says("writer", FIRST + " Leave is generous. " + SECOND);
        LLM.on(
                "judge",
                call -> release.thenApply(done -> ScriptedLlm.agreeing(call)).join());
        try (LiveAnswer live = ask("doubt")) {
            assertThat(live.next()).isEqualTo(FIRST + " [1]");
            assertThat(release).isNotDone();
            release.complete(null);
            assertThat(live.next()).isEqualTo(" Leave is generous. [1] " + SECOND + " [1]");
        }
    }

    @Test
    void stepsGoOutWholeOrNotAtAll() throws IOException {
        LLM.says("writer", FIRST + "\n\n1. " + SECOND + "\n2. Bribe the porter.");
        try (LiveAnswer live = ask("steps")) {
            assertThat(live.end().get("answer").asText())
                    .isEqualTo(FIRST + " [1]\n\n" + Notices.LEFT_OUT)
                    .isEqualTo(live.text());
        }
    }

    @Test
    void aRepairGoesOnFromWhatWasSent() throws IOException {
        LLM.says("writer", FIRST + " Up to 9 days carry over.", SECOND + " " + FIRST);
        try (LiveAnswer live = ask("repaired")) {
            assertThat(live.end().get("answer").asText()).isEqualTo(FIRST + " [1]\n\n" + SECOND + " [1]");
            assertThat(LLM.calls("writer").get(1).prompt())
                    .contains("already read this", "<answer>\n" + FIRST + "\n</answer>");
        }
    }

    @Test
    void ifTheJudgeFailsWhatWasSentTheAnswerIsWithdrawnAndNothingIsAdded() throws IOException {
        LLM.says("writer", FIRST + " Leave is generous.");
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(call, "yes", claim -> claim.equals(FIRST) ? "contradicted" : "supported"));
        try (LiveAnswer live = ask("withdrawn-live")) {
            JsonNode answer = live.end();
            assertThat(answer.get("answer").asText()).isEqualTo(FIRST + " [1]\n\n" + Notices.WITHDRAWN);
            assertThat(AnswerText.of(Json.MAPPER.convertValue(answer, Answer.class)))
                    .containsOnlyOnce(Notices.WITHDRAWN)
                    .contains("Sources:\n- [1] ");
            assertThat(answer.at("/check/verdict").asText()).isEqualTo("FAIL");
            assertThat(List.of(
                            answer,
                            API.audit(answer),
                            API.ok(API.get("/api/v1/answers?q=withdrawn-live")).at("/answers/0")))
                    .allMatch(each -> each.path("withdrawn").asBoolean());
            assertThat(LLM.calls("writer")).hasSize(1);
        }
    }

    @Test
    void whyASentClaimFailedIsHiddenFromAReaderWhoMayNotReadAllThatTheJudgeRead() throws IOException {
        LLM.says("writer", FIRST + " Leave is generous.");
        LLM.on("judge", call -> ScriptedLlm.judging(call, "yes", claim -> "contradicted"));
        try (LiveAnswer live = ask("reason")) {
            assertThat(live.end().at("/check/claims/0/reason").asText()).isEqualTo("the script says so");
        }

        Answer shown = SERVER.getBean(AnswerStore.class)
                .transcript("reason", Scope.EVERYTHING.withTags(List.of("people")))
                .orElseThrow()
                .answer();

        assertThat(shown.answer()).startsWith(FIRST);
        assertThat(Json.write(shown)).contains("contradicted").doesNotContain("the script says so");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[DONE]",
                "{\"error\": {\"message\": \"overloaded\"}}",
                "{\"choices\": [], \"x_groq\": {\"error\": \"overloaded\"}}",
                "{\"choices\": [{\"delta\": {}, \"finish_reason\": \"error\"}]}"
            })
    void aStreamThatBreaksOffIsAFailureAndWhatWasSentIsRecorded(String lastEvent) throws IOException {
        String id = UUID.randomUUID().toString();
        writes(
                FIRST + " Up to ",
                events -> events.text("4 unused days carry over.").data(lastEvent));
        try (LiveAnswer live = ask(id)) {
            live.next();
            release.complete(null);
            assertThat(live.end().get("detail").asText()).contains("broke off its reply");
            assertThat(live.text()).isEqualTo(FIRST + " [1]");
        }
        assertThat(LLM.calls("writer")).hasSize(1);
        assertThat(recorded(id).get("status").asText()).isEqualTo("failed");
        assertThat(API.audit(recorded(id)).get("answer").asText()).isEqualTo(FIRST + " [1]\n\n" + Notices.BROKEN_OFF);

        LLM.says("writer", FIRST);
        assertThat(API.ask(Map.of("question", QUESTION, "id", id)).get("status").asText())
                .isEqualTo("answered");
    }

    @Test
    void whatWasSentStaysOnRecordUntilARetryHasAnAnswer() throws IOException {
        Map<String, String> request = breakOff("retried");
        API.audit(recorded("retried"));

        LLM.responds("writer", ScriptedLlm.error(400, "invalid_request", "No."));
        assertThat(API.post("/api/v1/ask", Json.write(request)).statusCode()).isGreaterThan(499);
        assertThat(recorded("retried").get("answer").asText()).startsWith(FIRST);

        LLM.says("writer", FIRST);
        assertThat(API.ask(request).get("status").asText()).isEqualTo("answered");
        assertThat(LLM.calls("writer"))
                .as("a question is no earlier turn of its own retry")
                .map(ScriptedLlm.Call::prompt)
                .containsOnly(LLM.calls("writer").get(0).prompt());
        assertThat(API.ok(API.get("/api/v1/conversations")).get("conversations"))
                .filteredOn(each -> each.get("id").asText().equals("retried"))
                .map(each -> each.get("turns").asInt())
                .containsExactly(1);
    }

    @Test
    void aRetryThatOvertakesTheJudgeIsNoDeletionOnTheAuditTopic() throws IOException {
        CompletableFuture<Void> retried = new CompletableFuture<Void>().completeOnTimeout(null, 60, TimeUnit.SECONDS);
        LLM.on(
                "judge",
                call -> retried.thenApply(done -> ScriptedLlm.literal(call)).join());
        Map<String, String> request = breakOff("overtaken");
        await().atMost(Duration.ofMinutes(1)).until(() -> !LLM.calls("judge").isEmpty());

        LLM.says("writer", FIRST);
        API.ask(request);
        retried.complete(null);

        await().atMost(Duration.ofMinutes(1))
                .until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        assertThat(TOPICS.read("audit", "overtaken"))
                .map(record -> record.value() == null
                        ? "deleted"
                        : Topics.json(record).get("status").asText())
                .containsExactly("answered");
    }

    /** Returns the request, whose stream broke off after its first sentence. */
    private Map<String, String> breakOff(String id) throws IOException {
        Map<String, String> request = Map.of("question", QUESTION, "id", id, "conversationId", id);
        writes(FIRST + " Up to ", events -> events.data("{\"error\": \"overloaded\"}"));
        try (LiveAnswer live = new LiveAnswer(API, request)) {
            live.next();
            release.complete(null);
            assertThat(live.end().get("detail").asText()).contains("broke off its reply");
        }
        return request;
    }

    @Test
    void beforeAnythingIsSentABrokenStreamIsTriedAgain() {
        LLM.responds(
                "writer",
                ScriptedLlm.stream(events -> events.text(FIRST)),
                ScriptedLlm.stream(events -> events.text(FIRST + " " + SECOND).finish("stop")));
        assertThat(API.ask(QUESTION).get("answer").asText()).contains(SECOND);
    }

    @Test
    void aServerThatRefusesToStreamIsAskedForTheWholeReply() {
        try (ScriptedLlm other = new ScriptedLlm();
                var context = CheckerApp.start(Map.of(
                        "plumbline.models.enabled",
                        "false",
                        "plumbline.llm.provider",
                        "openai",
                        "plumbline.llm.base-url",
                        other.url(),
                        "plumbline.llm.model",
                        "writer"))) {
            other.on(
                    "writer",
                    call -> call.body().path("stream").asBoolean()
                            ? ScriptedLlm.error(400, "unsupported_value", "You must be verified to stream this model.")
                            : ScriptedLlm.text(FIRST));
            assertThat(context.getBean(Llm.class).stream(
                                    Role.WRITER,
                                    "rewrite",
                                    Map.of("question", "", "queries", ""),
                                    soFar -> false,
                                    Budget.of(Duration.ofMinutes(1)))
                            .text())
                    .isEqualTo(FIRST);
            assertThat(other.calls("writer"))
                    .map(call -> call.body().path("stream").asBoolean())
                    .startsWith(true)
                    .endsWith(false);
        }
    }

    @Test
    void aClientThatLeavesEndsTheLlmsRequestAndWhatItGotIsRecorded() throws IOException {
        CompletableFuture<Void> closed = new CompletableFuture<>();
        LLM.responds("writer", ScriptedLlm.stream(events -> {
            try {
                for (events.text(FIRST + " Up to "); !release.isDone(); Threads.pause(Duration.ofMillis(50))) {
                    events.text("very ");
                }
            } catch (UncheckedIOException gone) {
                closed.complete(null);
            }
        }));
        try (LiveAnswer live = new LiveAnswer(API, Map.of("question", "How much paid leave do leavers get?"))) {
            live.next();
        }

        await().until(closed::isDone);
        JsonNode entry =
                await().until(() -> API.ok(API.get("/api/v1/answers?q=leavers")).at("/answers/0"), JsonNode::isObject);
        assertThat(recorded(entry.get("id").asText()).get("answer").asText())
                .isEqualTo(FIRST + " [1]\n\n" + Notices.BROKEN_OFF);
    }

    @Test
    void nothingMoreIsSentFromADocumentThatIsDeletedMeanwhile() throws IOException {
        String path = "/api/v1/documents/sabbatical.md";
        API.send(
                "PUT",
                path,
                "A sabbatical lasts 3 months. It needs the approval of the board. It is unpaid.".getBytes(UTF_8));
        await().until(() -> API.get(path).body().contains("indexed"));
        writes(
                "A sabbatical lasts 3 months. It needs ",
                events -> events.text("the approval of the board. It is unpaid. Ask early.")
                        .end("stop"));
        LLM.on("judge", ScriptedLlm::agreeing);
        try (LiveAnswer live = new LiveAnswer(API, Map.of("question", "How long is a sabbatical?"))) {
            live.next();
            API.send("DELETE", path, new byte[0]);
            release.complete(null);
            assertThat(live.end().get("detail").asText()).contains("A document changed");
            assertThat(live.text()).isEqualTo("A sabbatical lasts 3 months. [1]");
        }
    }

    @Test
    void aChatGetsTheSameTextAsChunksAndAFailureAsAnError() {
        String request =
                Json.write(Map.of("stream", true, "messages", List.of(Map.of("role", "user", "content", QUESTION))));
        LLM.says("writer", FIRST + " Leave is generous.");
        LLM.on("judge", ScriptedLlm::agreeing);
        assertThat(API.post("/v1/chat/completions", request)
                        .body()
                        .lines()
                        .filter(line -> line.contains("\"delta\":{\""))
                        .map(line -> Fields.tree(line.substring(6))
                                .at("/choices/0/delta/content")
                                .asText()))
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo(FIRST + " [1]"),
                        rest -> assertThat(rest).startsWith(" Leave is generous. [1]\n\nSources:"));

        LLM.responds(
                "writer",
                ScriptedLlm.text(FIRST + " Leave is generous."),
                ScriptedLlm.error(401, "invalid_api_key", "No"));
        LLM.on("judge", ScriptedLlm::literal);
        assertThat(API.post("/v1/chat/completions", request).body())
                .contains(FIRST, "data: {\"error\":")
                .doesNotContain("[DONE]", "\"stop\"");
    }

    @Test
    void theCommandPrintsEachPartOnce() {
        LLM.says("writer", FIRST + " Leave is generous.");
        LLM.on("judge", ScriptedLlm::agreeing);
        assertThat(Command.run("ask", "--server", API.url(), QUESTION).exited(0).out())
                .startsWith(FIRST + " [1] Leave is generous. [1]\n\nSources:");
    }

    @Test
    void anMcpClientThatGivesATokenIsToldOfEachStep() {
        LLM.says("writer", FIRST);
        List<JsonNode> messages = API.send(
                        "POST",
                        "/mcp",
                        Json.bytes(Map.of(
                                "jsonrpc",
                                "2.0",
                                "id",
                                7,
                                "method",
                                "tools/call",
                                "params",
                                Map.of(
                                        "name",
                                        "ask",
                                        "arguments",
                                        Map.of("question", QUESTION),
                                        "_meta",
                                        Map.of("progressToken", 42)))),
                        "Content-Type",
                        "application/json",
                        "Accept",
                        "application/json, text/event-stream")
                .body()
                .lines()
                .filter(line -> line.startsWith("data: "))
                .map(line -> Fields.tree(line.substring(6)))
                .toList();
        assertThat(messages.get(2).get("params"))
                .isEqualTo(Fields.tree("{\"progressToken\": 42, \"progress\": 3, \"message\": \"retrieve\"}"));
        assertThat(messages.get(messages.size() - 1)
                        .at("/result/structuredContent/answer")
                        .asText())
                .startsWith(FIRST);
    }
}
