package dev.plumbline.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerText;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What the judge decides: which question is a verified one, and which statements conflict. */
class JudgedDeskTest extends ServiceTest {
    private static int send(String method, String path, String body) {
        return API.send(method, "/api/v1/" + path, body.getBytes(UTF_8)).statusCode();
    }

    private static JsonNode scanned(Predicate<JsonNode> until) {
        return await().atMost(Duration.ofMinutes(1)).until(() -> API.ok(API.get("/api/v1/findings")), until);
    }

    @Test
    void aQuestionInOtherWordsGetsTheVerifiedAnswerOnlyIfTheJudgeSaysSo() {
        String id = Api.json(API.post(
                        "/api/v1/verified",
                        Json.write(Map.of("question", "When are laptops replaced?", "answer", "Every 4 years."))))
                .get("id")
                .asText();
        try {
            LLM.says("writer", Samples.LAPTOP);
            Iterator<String> replies = List.of("{\"same\": 1}", "{\"same\": 0}", "It is the same.", "{\"same\": 2}")
                    .iterator();
            LLM.on(
                    "judge",
                    call -> call.prompt().contains("<verified")
                            ? ScriptedLlm.text(replies.next())
                            : ScriptedLlm.literal(call));

            JsonNode answer = API.ask("How often do I get a new laptop?");
            assertThat(answer.at("/verified/id").asText()).isEqualTo(id);
            assertThat(answer.at("/usage/llmCalls").asInt()).isOne();
            assertThat(AnswerText.of(Json.MAPPER.convertValue(answer, Answer.class)))
                    .isEqualTo("Every 4 years.\n\nAn owner of the documents has verified this answer.");
            IntStream.range(0, 3)
                    .forEach(i -> assertThat(API.ask("When are laptops replaced in Spain?")
                                    .has("verified"))
                            .isFalse());
            assertThat(replies).isExhausted();
            assertThat(API.ask("What is refunded for hotels?").has("verified")).isFalse();
        } finally {
            send("DELETE", "verified/" + id, "");
        }
    }

    @Test
    void aWithdrawnAnswerLandsInTheInbox() {
        LLM.on("writer", call -> ScriptedLlm.text(Samples.LAPTOP + " [" + call.idOf("Laptops") + "]"));
        LLM.on("judge", call -> ScriptedLlm.judging(call, "yes", claim -> "contradicted"));

        String id = API.audit(API.ask("When are laptops replaced?")).get("id").asText();

        assertThat(API.ok(API.get("/api/v1/inbox?limit=500")).get("items"))
                .filteredOn(item -> item.get("id").asText().equals(id))
                .singleElement()
                .asString()
                .contains("withdrawn", "laptop.txt");
    }

    private static Stream<String> idsOf(String words, String prompt) {
        return Pattern.compile("\\[([\\d.]+)] .*" + Pattern.quote(words))
                .matcher(prompt)
                .results()
                .map(line -> line.group(1));
    }

    @Test
    void aScanWaitsOutAFailureAndBuysNoVerdictTwice() {
        LLM.says("judge", "No idea.");
        send("PUT", "documents/old-faq.md", "Our laptops are swapped for new ones every five years.");
        try {
            send("POST", "findings/scan", "");
            assertThat(scanned(reply -> reply.at("/scan/error").isTextual())
                            .at("/scan/state")
                            .asText())
                    .isEqualTo("running");
            LLM.reset();
            LLM.on(
                    "judge",
                    call -> ScriptedLlm.text(Json.write(Map.of(
                            "conflicts",
                            idsOf("five years", call.prompt())
                                    .flatMap(a ->
                                            idsOf(Samples.LAPTOP, call.prompt()).map(b -> Map.of("a", a, "b", b)))
                                    .toList()))));
            send("POST", "findings/scan", "");
            Predicate<JsonNode> done = reply -> reply.at("/scan/state").asText().equals("done");
            assertThat(scanned(done).findValuesAsText("quote"))
                    .containsExactly(Samples.LAPTOP, "Our laptops are swapped for new ones every five years.");
            int calls = LLM.calls("judge").size();

            send("PUT", "documents/old-faq.md", "Our laptops are swapped for new ones every five years.\n\n");
            assertThat(scanned(done).get("findings")).hasSize(1);
            assertThat(LLM.calls("judge")).hasSize(calls);
        } finally {
            send("DELETE", "documents/old-faq.md", "");
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> SERVER.getBean(JdbcClient.class)
                                    .sql("DELETE FROM scan WHERE holder = ''")
                                    .update()
                            == 1);
        }
    }
}
