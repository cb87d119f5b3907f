package dev.plumbline.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.app.Server;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class ReuseTest {
    private static final ScriptedLlm LLM = new ScriptedLlm();
    private static ConfigurableApplicationContext server;
    private static Api api;

    @BeforeAll
    static void start() {
        server = Server.start(Map.of(
                "plumbline.corpus.dir",
                Samples.corpus().toString(),
                "plumbline.data.dir",
                Samples.folder().toString(),
                "plumbline.http.port",
                "0",
                "plumbline.kafka.port",
                "0",
                "plumbline.models.enabled",
                "false",
                "plumbline.audit.sweep",
                "300ms",
                "plumbline.llm.provider",
                "openai",
                "plumbline.llm.base-url",
                LLM.url(),
                "plumbline.llm.model",
                "writer",
                "plumbline.llm.roles.judge.model",
                "judge"));
        api = Api.of(server);
        put("tagged/laptop.md?tags=it", "Laptops are replaced every 3 years. Ask the desk.");
    }

    @AfterAll
    static void stop() {
        server.close();
        LLM.close();
    }

    @BeforeEach
    void script() {
        await().atMost(Duration.ofMinutes(1))
                .until(() -> server.getBean(Outbox.class).depth() == 0);
        LLM.reset();
        LLM.says("writer", Samples.LAPTOP);
        LLM.on("judge", ScriptedLlm::agreeing);
    }

    private static void put(String path, String text) {
        assertThat(api.send("PUT", "/api/v1/documents/" + path, text.getBytes(UTF_8))
                        .body())
                .contains("indexed");
    }

    private static boolean isReused(JsonNode answer) {
        return Api.steps(answer).contains("reuse");
    }

    @Test
    void theSameQuestionGetsTheAnswerAndTheVerdictAgainUnderARecordOfItsOwn() {
        CompletableFuture<Void> judged = new CompletableFuture<Void>().completeOnTimeout(null, 60, TimeUnit.SECONDS);
        LLM.on(
                "judge",
                call -> judged.thenApply(done -> ScriptedLlm.agreeing(call)).join());
        JsonNode first = api.ask("When are laptops replaced?");
        JsonNode again = api.ask("When are laptops replaced?");
        judged.complete(null);

        assertThat(Api.steps(again)).containsExactly("admit", "reuse");
        assertThat(again.get("id")).isNotEqualTo(first.get("id"));
        assertThat(List.of("answer", "citations", "check"))
                .allMatch(field -> again.get(field).equals(first.get(field)));
        JsonNode audit = api.audit(again);
        assertThat(audit.get("id")).isEqualTo(again.get("id"));
        assertThat(audit.get("check")).isEqualTo(api.audit(first).get("check"));
        assertThat(List.of(LLM.calls("writer"), LLM.calls("judge"))).allMatch(calls -> calls.size() == 1);
    }

    @Test
    void aNearQuestionAnotherScopeAndAFollowUpAreAnsweredAfresh() {
        String question = "How often are laptops replaced?";
        api.ask(Map.of("question", question, "conversationId", "one"));
        assertThat(List.of(
                        api.ask("How often are old laptops replaced?"),
                        api.ask(Map.of("question", question, "tags", List.of("it"))),
                        api.ask(Map.of("question", question, "conversationId", "one"))))
                .noneMatch(ReuseTest::isReused);
        assertThat(isReused(api.ask(Map.of("question", question, "conversationId", "two"))))
                .isTrue();
    }

    @Test
    void onlyAChangeWithinTheScopeEndsIt() {
        Map<String, Object> request = Map.of("question", "Are laptops replaced?", "tags", List.of("it"));
        api.ask(request);
        put("canteen.md?tags=food", "The canteen opens at noon.");
        assertThat(isReused(api.ask(request))).isTrue();
        put("phones.md?tags=it", "Phones are kept for 2 years.");
        assertThat(isReused(api.ask(request))).isFalse();
        api.send("DELETE", "/api/v1/documents/phones.md", new byte[0]);
        put("tagged/laptop.md?tags=it", "Laptops are replaced every 3 years. Ask your manager.");
        assertThat(isReused(api.ask(request))).isFalse();
    }

    @Test
    void anAnswerThatWasWithdrawnDeletedOrRatedDownIsNotGivenAgain() {
        String question = "After how many years are laptops replaced?";
        LLM.on("judge", call -> ScriptedLlm.judging(call, "yes", claim -> "contradicted"));
        assertThat(api.audit(api.ask(question)).get("withdrawn").asBoolean()).isTrue();
        LLM.on("judge", ScriptedLlm::agreeing);

        JsonNode afterWithdrawal = api.ask(question);
        api.send("DELETE", "/api/v1/answers/" + afterWithdrawal.get("id").asText(), new byte[0]);
        JsonNode afterDeletion = api.ask(question);
        JsonNode repeat = api.ask(question);
        api.ok(api.post("/api/v1/answers/" + repeat.get("id").asText() + "/feedback", "{\"helpful\": false}"));

        assertThat(isReused(repeat)).isTrue();
        assertThat(List.of(afterWithdrawal, afterDeletion, api.ask(question))).noneMatch(ReuseTest::isReused);
    }
}
