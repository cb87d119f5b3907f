package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Threads;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KafkaEndpointTest extends ServiceTest {
    private static final byte[] QUESTION = "When are laptops replaced?".getBytes(UTF_8);

    @BeforeEach
    void writerKnowsTheAnswer() {
        LLM.says("writer", Samples.LAPTOP);
    }

    @Test
    void answersUnderTheKeyWithOnlyTheTwoHeadersOfTheContract() throws Exception {
        String trace = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
        TOPICS.ask(
                "plain",
                QUESTION,
                "correlationId",
                "c-7",
                "traceparent",
                trace,
                "Authorization",
                "s3cret",
                "kafka.OVERRIDE_TOPIC",
                "stolen");
        ConsumerRecord<String, byte[]> answer = TOPICS.awaitOne("answers", "plain");

        assertThat(Topics.json(answer).get("answer").asText()).isEqualTo(Samples.LAPTOP + " [1]");
        assertThat(Topics.headers(answer)).isEqualTo(Map.of("correlationId", "c-7", "traceparent", trace));
        assertThat(Topics.headers(
                        TOPICS.awaitOne("audit", Topics.json(answer).get("id").asText())))
                .isEmpty();
        assertThat(TOPICS.names())
                .containsExactlyInAnyOrder(
                        "plumbline.questions",
                        "plumbline.answers",
                        "plumbline.audit",
                        "plumbline.dead-letters",
                        "plumbline.documents",
                        "plumbline.observations");
    }

    @Test
    void anUnusableRecordGoesWholeToTheDeadLettersAndItsSenderIsTold() throws Exception {
        Map<String, byte[]> unusable = Map.of(
                "bad-json", "{\"question\": ".getBytes(UTF_8),
                "bad-bytes", new byte[] {(byte) 0xff, 0, (byte) 0xfe},
                "bad-size", "why ".repeat(750_000).getBytes(UTF_8),
                "bad-mode", "{\"id\": \"mine\", \"question\": \"Why?\", \"mode\": \"x\"}".getBytes(UTF_8));
        for (Map.Entry<String, byte[]> record : unusable.entrySet()) {
            TOPICS.ask(record.getKey(), record.getValue());
            JsonNode answer = Topics.json(TOPICS.awaitOne("answers", record.getKey()));
            ConsumerRecord<String, byte[]> letter = TOPICS.awaitOne("dead-letters", record.getKey());

            assertThat(letter.value()).isEqualTo(record.getValue());
            assertThat(answer.get("status").asText()).isEqualTo("failed");
            assertThat(Topics.headers(letter).get("plumbline.error"))
                    .isNotBlank()
                    .isEqualTo(answer.at("/problem/detail").asText());
        }
        assertThat(Topics.json(TOPICS.awaitOne("answers", "bad-mode")).get("id").asText())
                .isEqualTo("mine");
        TOPICS.ask("null-value", null);
        assertThat(Topics.json(TOPICS.awaitOne("answers", "null-value"))
                        .at("/problem/detail")
                        .asText())
                .contains("empty");
    }

    @Test
    void anotherRequestUnderAKnownIdIsADeadLetter() throws Exception {
        API.ask(Map.of("question", "When are laptops replaced?", "id", "taken"));
        TOPICS.ask("clash", Json.bytes(Map.of("question", "Other?", "id", "taken")));
        assertThat(Topics.headers(TOPICS.awaitOne("dead-letters", "clash")).get("plumbline.error"))
                .contains("already used");
    }

    @Test
    @Tag("slow")
    void anOutageCommitsNothingAndDeadLettersNothing() throws Exception {
        LLM.responds("writer", ScriptedLlm.error(503, "down", "Down"));
        TOPICS.ask("outage", QUESTION);
        await().atMost(Duration.ofMinutes(1)).until(() -> LLM.calls("writer").size() >= 13); // into a fourth delivery
        assertThat(TOPICS.lag()).isEqualTo(1);

        LLM.says("writer", Samples.LAPTOP);
        assertThat(Topics.json(TOPICS.awaitOne("answers", "outage"))
                        .get("status")
                        .asText())
                .isEqualTo("answered");
        assertThat(TOPICS.read("dead-letters", "outage")).isEmpty();
    }

    @Test
    @Tag("slow")
    void slowAnswersNeverOverrunThePollInterval() throws Exception {
        LLM.on("writer", call -> {
            Threads.pause(Duration.ofSeconds(2));
            return ScriptedLlm.text(Samples.LAPTOP);
        });
        for (int i = 0; i < 20; i++) {
            TOPICS.ask("slow-" + i, Json.bytes(Map.of("id", "slow-" + i, "question", "When are laptops replaced?")));
        }
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> TOPICS.lag() == 0 && SERVER.getBean(Outbox.class).depth() == 0);

        assertThat(TOPICS.read("answers", "slow-"))
                .extracting(ConsumerRecord::key)
                .hasSize(20)
                .doesNotHaveDuplicates();
        assertThat(TOPICS.read("audit", "slow-"))
                .extracting(ConsumerRecord::key)
                .hasSize(20)
                .doesNotHaveDuplicates();
        assertThat(LLM.calls("writer")).hasSize(20);
    }

    @Test
    void aRecordTooLargeForABrokerIsShortenedAndMarked() {
        byte[] fitted = RecordSize.fit(Map.of("id", "big", "evidence", Collections.nCopies(50, "é😀".repeat(20_000))));
        JsonNode record = Fields.tree(new String(fitted, UTF_8));
        assertThat(fitted.length).isLessThanOrEqualTo(RecordSize.LIMIT);
        assertThat(record.get("truncated").asBoolean()).isTrue();
        assertThat(record.get("id").asText()).isEqualTo("big");
    }

    @ParameterizedTest
    @ValueSource(strings = {"silent", "failing"})
    @Tag("slow")
    void aQuestionThatAloneKeepsFailingIsADeadLetterAndItsPartitionGoesOn(String how) throws Exception {
        LLM.on(
                "writer",
                call -> !call.prompt().contains("poison")
                        ? ScriptedLlm.text(Samples.LAPTOP)
                        : how.equals("silent") ? ScriptedLlm.text("") : ScriptedLlm.error(500, "x", "Crashed"));

        TOPICS.ask(how, "When are laptops replaced, poison?".getBytes(UTF_8));
        TOPICS.ask(how, QUESTION);

        assertThat(Topics.headers(TOPICS.awaitOne("dead-letters", how)).get("plumbline.error"))
                .contains("failed 3 times while other calls succeeded");
        await().untilAsserted(() -> assertThat(TOPICS.read("answers", how))
                .map(answer -> Topics.json(answer).get("status").asText())
                .containsExactly("failed", "answered"));
        assertThat(LLM.calls("writer"))
                .filteredOn(call -> call.prompt().contains("poison"))
                .hasSize(how.equals("silent") ? 3 : 6);
    }
}
