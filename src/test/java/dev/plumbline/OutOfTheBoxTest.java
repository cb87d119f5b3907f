package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The product as a new user meets it: the launcher, the real models, no settings, and kcat as the Kafka client. */
@Tag("full")
class OutOfTheBoxTest {
    private static final Path DATA = Samples.folder();
    private static final Path LOG = Samples.folder().resolve("serve.log");
    private static final int PORT = Programs.freePort();
    private static final int KAFKA_PORT = Programs.freePort();
    private static final Api API = new Api("http://127.0.0.1:" + PORT);
    private static Process server;

    @BeforeAll
    static void start() throws IOException {
        server = new ProcessBuilder(
                        "./plumbline",
                        "serve",
                        "--data",
                        DATA.toString(),
                        "--port",
                        "" + PORT,
                        "--kafka-port",
                        "" + KAFKA_PORT)
                .redirectErrorStream(true)
                .redirectOutput(LOG.toFile())
                .start();
        await().atMost(Duration.ofMinutes(15))
                .until(() -> !server.isAlive() || Files.readString(LOG).contains("is ready"));
        assertThat(API.ok(API.get("/actuator/health/readiness"))
                        .at("/components/models/details/degraded")
                        .asBoolean(true))
                .as(Files.readString(LOG))
                .isFalse();
    }

    @AfterAll
    static void stop() throws Exception {
        Programs.stop(server, LOG);
        assertThat(Files.readString(LOG)).doesNotContain("\tat ", "ERROR");
    }

    private static List<JsonNode> read(String topic, String key) throws Exception {
        return Programs.output(
                        "",
                        Map.of(),
                        "kcat",
                        "-b",
                        "127.0.0.1:" + KAFKA_PORT,
                        "-C",
                        "-e",
                        "-q",
                        "-t",
                        "plumbline." + topic,
                        "-f",
                        "%k %s\\n")
                .lines()
                .filter(line -> line.startsWith(key + " "))
                .map(line -> Fields.tree(line.substring(key.length())))
                .toList();
    }

    private static JsonNode awaitOne(String topic, String key) {
        List<JsonNode> records =
                await().atMost(Duration.ofMinutes(1)).until(() -> read(topic, key), found -> !found.isEmpty());
        assertThat(records).hasSize(1);
        return records.get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What is the return policy?                    | answered  | 30 days
            stuff about working from home equipment money | answered  | $500
            password rules                                | answered  | 12 characters
            How much is the parking allowance?            | not_found | not found
            Who won the 2018 World Cup?                   | off_topic | outside
            """)
    void answersTheSameByBothEndpointsAndAuditsEach(String question, String status, String words) throws Exception {
        String key = UUID.randomUUID().toString();
        Programs.output(
                question,
                Map.of(),
                "kcat",
                "-b",
                "127.0.0.1:" + KAFKA_PORT,
                "-P",
                "-t",
                "plumbline.questions",
                "-k",
                key);
        for (JsonNode answer : List.of(API.ask(question), awaitOne("answers", key))) {
            assertThat(answer.get("status").asText()).isEqualTo(status);
            assertThat(answer.get("answer").asText()).contains(words);
            assertThat(answer.at("/usage/llmCalls").asInt(-1)).isZero();
            assertThat(awaitOne("audit", answer.get("id").asText())
                            .get("status")
                            .asText())
                    .isEqualTo(status);
        }
    }

    @Test
    void aMessageTooVagueForASureQuoteGetsItsSectionAsTheNearestPassage() {
        JsonNode answer = API.ask("stuff about computer rules and passwords");

        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(answer.at("/nearest/0").toString()).contains("12 characters");
    }

    @Test
    void quotesAWholeProcedureAndARowWithItsHeader() {
        assertThat(API.ask("How do I return a product by post?").get("answer").asText())
                .contains("1. Request", "4. Send");
        assertThat(API.ask("How much can I spend on dinner?").get("answer").asText())
                .startsWith("| Expense | Limit |\n|---|---|\n| Dinner | $40 a day");
    }

    @Test
    void aKilledServerComesBackWithItsAnswersAndEmbedsNothing() throws Exception {
        JsonNode answer = API.ask("whats the limmit for hotles");
        assertThat(answer.at("/usage/rewrites").asInt()).isEqualTo(1);
        assertThat(answer.get("trace").findValuesAsText("query"))
                .endsWith("what the limit for hotels", "what the limit for hotels"); // as announced, so searched
        server.destroyForcibly().waitFor();
        start();

        assertThat(Files.readString(LOG)).contains("0 new or changed");
        assertThat(API.audit(answer).get("answer").asText()).contains("$200 a night");
        assertThat(API.audit(answer).at("/scores/passed").asBoolean()).isTrue();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !read("audit", answer.get("id").asText()).isEmpty());
        assertThat(API.ask("What is the return policy?").get("answer").asText()).contains("30 days");
    }
}
