package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Command;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocumentRecordsTest extends ServiceTest {
    private static String entry(String path) {
        return API.get("/api/v1/documents/" + path).body();
    }

    private static void awaitEntry(String path, String part) {
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(entry(path)).contains(part));
    }

    @Test
    void aRecordPutsReplacesAndDeletesADocument() throws Exception {
        TOPICS.send(
                "documents", "pushed/kiln.md", "The kiln is fired on Monday.".getBytes(UTF_8), "tags", "Crafts, rooms");
        awaitEntry("pushed/kiln.md", "\"indexed\"");
        assertThat(entry("pushed/kiln.md")).contains("\"origin\":\"kafka\"", "[\"crafts\",\"pushed\",\"rooms\"]");
        assertThat(API.send("PUT", "/api/v1/documents/pushed/kiln.md", "Mine.".getBytes(UTF_8))
                        .statusCode())
                .isEqualTo(409);

        TOPICS.send(
                "documents", "pushed/kiln.md", "The kiln is fired on Friday.".getBytes(UTF_8), "tags", "[\"ovens\"]");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> API.post("/api/v1/search", "{\"query\": \"kiln\", \"tags\": [\"ovens\"]}")
                        .body()
                        .contains("Friday"));

        TOPICS.send("documents", "pushed/kiln.md", null);
        awaitEntry("pushed/kiln.md", "404");
    }

    @Test
    void anUnusableRecordIsADeadLetterThatReplaySendsBack() throws Exception {
        API.send("PUT", "/api/v1/documents/taken.md", "The loom is upstairs.".getBytes(UTF_8));
        TOPICS.send("documents", "../escape.md", "Text.".getBytes(UTF_8));
        TOPICS.send("documents", "broken.pdf", "Text.".getBytes(UTF_8));
        TOPICS.send("documents", "taken.md", "The loom is downstairs.".getBytes(UTF_8), "tags", "weaving");
        Map.of("../escape.md", "must be relative", "broken.pdf", "corrupt", "taken.md", "belongs to an upload")
                .forEach((key, error) -> assertThat(Topics.headers(TOPICS.awaitOne("dead-letters", key))
                                .get("plumbline.error"))
                        .contains(error));

        API.send("DELETE", "/api/v1/documents/taken.md", new byte[0]);
        Replay.run(
                new Broker(SERVER.getBean(Cluster.class).address(), SERVER.getBean(KafkaSettings.class)),
                false,
                false,
                line -> {});
        awaitEntry("taken.md", "weaving");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> TOPICS.read("dead-letters", "broken.pdf").size() == 2);
        Stream.of("taken.md", "broken.pdf")
                .forEach(path -> API.send("DELETE", "/api/v1/documents/" + path, new byte[0]));
    }

    @Test
    void replayLeavesADeadLetterWhoseDocumentHasANewerVersion() throws Exception {
        API.send("PUT", "/api/v1/documents/fees.md", "An upload is in the way.".getBytes(UTF_8));
        TOPICS.send("documents", "fees.md", "The fee is 4 euros.".getBytes(UTF_8));
        TOPICS.awaitOne("dead-letters", "fees.md");
        API.send("DELETE", "/api/v1/documents/fees.md", new byte[0]);
        TOPICS.send("documents", "fees.md", "The fee is 5 euros.".getBytes(UTF_8));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> API.get("/api/v1/files/fees.md").body().contains("5 euros"));

        assertThat(Command.run("replay", "--server", API.url()).exited(0).out())
                .containsPattern("fees.md: .*\\R +not sent: a newer version");
        assertThat(TOPICS.read("documents", "fees.md")).hasSize(2);
        API.send("DELETE", "/api/v1/documents/fees.md", new byte[0]);
    }
}
