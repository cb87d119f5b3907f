package dev.plumbline.privacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** No endpoint lets a card number through to the LLM, the database or a topic. */
class MaskingTest extends ServiceTest {
    private static final String CARD = "4012 8888 8888 1881";
    private static final String QUESTION = "When are laptops replaced? I paid with " + CARD;

    @Test
    void itIsMaskedAtEveryDoor() throws Exception {
        LLM.says("writer", Samples.LAPTOP);
        JsonNode answer = API.ask(Map.of("question", QUESTION, "conversationId", "masked", "id", "masked-http"));
        assertThat(answer.get("question").asText()).endsWith("I paid with [card number]");
        API.audit(answer);
        API.ok(API.post("/api/v1/answers/masked-http/feedback", Json.write(Map.of("comment", "Refund " + CARD))));
        API.ok(API.post(
                "/v1/chat/completions",
                Json.write(Map.of(
                        "messages",
                        List.of(
                                Map.of("role", "user", "content", QUESTION),
                                Map.of("role", "assistant", "content", CARD),
                                Map.of("role", "user", "content", "And laptops?"))))));
        API.ok(API.post(
                "/api/v1/check",
                Json.write(Map.of(
                        "question",
                        QUESTION,
                        "answer",
                        "We charged " + CARD + ".",
                        "contexts",
                        List.of("The card is " + CARD + ".")))));
        TOPICS.ask("masked-good", QUESTION.getBytes(UTF_8));
        TOPICS.ask("masked-bad", Json.bytes(Map.of("question", QUESTION, "maxRewrites", CARD)));
        TOPICS.awaitOne("answers", "masked-good");
        TOPICS.awaitOne("answers", "masked-bad");
        assertThat(TOPICS.awaitOne("dead-letters", "masked-bad").value())
                .asString(UTF_8)
                .contains("I paid with [card number]");
        API.post(
                "/api/v1/observations",
                Json.write(Map.of(
                        "id",
                        "masked-seen",
                        "bot",
                        "masked",
                        "question",
                        QUESTION,
                        "answer",
                        "It is 5555 5555 5555 4444.",
                        "contexts",
                        List.of("It is " + CARD + "."))));
        assertThat(API.audit(Json.MAPPER.createObjectNode().put("id", "masked-seen"))
                        .at("/check/verdict")
                        .asText())
                .as("the answer has another card than its source")
                .isEqualTo("FAIL");
        await().until(() -> SERVER.getBean(Outbox.class).depth() == 0);

        assertThat(Stream.of("writer", "judge")
                        .flatMap(model -> LLM.calls(model).stream())
                        .map(ScriptedLlm.Call::prompt))
                .anyMatch(prompt -> prompt.contains("We charged [card number]"))
                .noneMatch(prompt -> prompt.contains(CARD));
        assertThat(Stream.of("answers", "audit", "dead-letters")
                        .flatMap(topic -> TOPICS.read(topic, "").stream())
                        .filter(record -> record.value() != null)
                        .map(record -> new String(record.value(), UTF_8) + Topics.headers(record)))
                .anyMatch(record -> record.contains("Refund [card number]"))
                .noneMatch(record -> record.contains(CARD));
        JdbcClient database = SERVER.getBean(JdbcClient.class);
        assertThat(database.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
                        .query(String.class)
                        .list())
                .map(table -> database.sql("SELECT * FROM " + table)
                        .query()
                        .listOfRows()
                        .toString())
                .anyMatch(rows -> rows.contains("Refund [card number]"))
                .noneMatch(rows -> rows.contains(CARD));
    }
}
