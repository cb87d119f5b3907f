package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.time.Duration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class ReplayTest extends ServiceTest {
    @Test
    void aDeadLetterIsSentAgainOnce() throws Exception {
        LLM.responds("writer", ScriptedLlm.error(413, "too_large", "Too large"));
        TOPICS.ask("replayed", "When are laptops replaced?".getBytes(UTF_8), "correlationId", "r-1");
        TOPICS.awaitOne("dead-letters", "replayed");
        LLM.says("writer", Samples.LAPTOP);

        assertThat(Command.run("replay", "--server", API.url()).exited(0).out()).contains("replayed: The writer's LLM");

        ConsumerRecord<String, byte[]> answer = await().atMost(Duration.ofSeconds(30))
                .until(() -> TOPICS.read("answers", "replayed"), found -> found.size() == 2)
                .get(1);
        assertThat(Topics.json(answer).get("status").asText()).isEqualTo("answered");
        assertThat(Topics.headers(answer)).containsEntry("correlationId", "r-1");
        assertThat(Command.run("replay", "--server", API.url(), "--dry-run")
                        .exited(0)
                        .out())
                .doesNotContain("replayed:");
        await().until(() -> TOPICS.lag() == 0);
    }

    @Test
    void anObservationsDeadLetterGoesBackToItsOwnTopic() throws Exception {
        TOPICS.send("observations", "torn", "{\"bot\": ".getBytes(UTF_8));
        TOPICS.awaitOne("dead-letters", "torn");

        Command.run("replay", "--server", API.url()).exited(0);
        assertThat(TOPICS.read("observations", "torn")).hasSize(2);
        assertThat(TOPICS.read("questions", "torn")).isEmpty();
    }

    @Test
    void aRecordWithUnknownFieldsIsADeadLetterThatNamesThem() throws Exception {
        String check = "{\"question\": \"Is tea hot?\", \"answer\": \"Tea is hot.\", \"contexts\": [\"Tea is hot.\"]}";
        TOPICS.ask("misplaced", check.getBytes(UTF_8));

        assertThat(Topics.json(TOPICS.awaitOne("answers", "misplaced"))
                        .get("status")
                        .asText())
                .isEqualTo("failed");
        assertThat(Topics.headers(TOPICS.awaitOne("dead-letters", "misplaced")).get("plumbline.error"))
                .contains("Unknown fields \"answer\", \"contexts\"");
        assertThat(API.post("/api/v1/ask", check).statusCode()).isEqualTo(400);
    }
}
