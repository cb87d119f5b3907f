package dev.plumbline.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.audit.Tally;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.onnx.OnnxEmbedder;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** What earlier releases stored, beside the replies that they gave from it. Format 4 is cd5b8f6's, and format 7 is 7ec40cd's. */
class UpgradeTest {
    private static final Path FORMAT_7 = Path.of("src/test/resources/format-7");
    private static final Path FORMAT_4 = Path.of("src/test/resources/format-4");

    private final Path folder = Samples.folder();

    private void unpack(Path archive) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.createDirectories(folder.resolve(entry.getName()).getParent());
                Files.copy(zip, folder.resolve(entry.getName()));
            }
        }
    }

    private Map<String, String> settings(String embedder) {
        return new HashMap<>(Map.of(
                "plumbline.data.dir",
                folder.resolve("data").toString(),
                "plumbline.corpus.dir",
                folder.resolve("corpus").toString(),
                "plumbline.http.port",
                "0",
                "plumbline.kafka.port",
                "0",
                "plumbline.models.enabled",
                "false",
                "plumbline.models.embedder",
                embedder));
    }

    /** A later release may add fields, and may read the documents again. */
    private static void assertHolds(String where, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties().stream()
                    .filter(field -> !(field.getKey().equals("updatedAt") && then.has("chunks")))
                    .forEach(field ->
                            assertHolds(where + "/" + field.getKey(), now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(now).as(where).hasSameSizeAs(then);
            IntStream.range(0, then.size()).forEach(i -> assertHolds(where + "/" + i, now.get(i), then.get(i)));
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }

    private static JsonNode gapsAfterAsking(ConfigurableApplicationContext server, String question) {
        Api api = Api.of(server);
        api.audit(api.ask(question));
        server.getBean(Tally.class).catchUp();
        return api.ok(api.get("/api/v1/audit/gaps")).get("gaps");
    }

    @Test
    void format4OpensWholeAndGoesOnWhereItStopped() throws IOException {
        unpack(FORMAT_4.resolve("folder.zip"));
        try (ConfigurableApplicationContext server = Server.start(settings(""))) {
            assertWhole(server);
        }
    }

    private static void assertWhole(ConfigurableApplicationContext server) throws IOException {
        Api api = Api.of(server);
        Fields.tree(Files.readString(FORMAT_4.resolve("replies.json")))
                .properties()
                .forEach(reply -> assertHolds(reply.getKey(), api.ok(api.get(reply.getKey())), reply.getValue()));
        assertThat(api.get("/api/v1/files/it/laptop.txt").body()).isEqualTo(Samples.LAPTOP);
        assertThat(((OnnxEmbedder) server.getBean(Embedder.class)).embedded()).isZero();

        assertThat(api.ask("When are laptops replaced?").get("answer").asText()).contains("every 3 years");
        assertThat(api.ask(Map.of("question", "How many carry over?", "conversationId", "chat"))
                        .at("/trace/1/detail/turns")
                        .asInt())
                .isEqualTo(2);
        assertThat(gapsAfterAsking(server, "Who painted The Night Watch?"))
                .singleElement()
                .satisfies(gap -> assertThat(gap.get("count").asInt()).isEqualTo(2));
    }

    @Tag("full")
    @Test
    void anotherEmbedderIsOneSettingAndGivesChunksAndGapsNewVectors() throws IOException {
        unpack(FORMAT_4.resolve("folder.zip"));
        try (ConfigurableApplicationContext server =
                Server.start(settings("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"))) {
            Api api = Api.of(server);
            Map.of(
                            "Wie viele Urlaubstage bekommen Mitarbeiter pro Jahr?",
                            "leave.md",
                            "Wann werden tragbare Rechner ausgetauscht?",
                            "it/laptop.txt")
                    .forEach((query, source) -> {
                        JsonNode best = api.ok(api.post("/api/v1/search", Json.write(Map.of("query", query))))
                                .at("/passages/0");
                        assertThat(best.get("source").asText()).isEqualTo(source);
                        assertThat(best.get("similarity").asDouble()).as(query).isGreaterThan(0.5);
                    });
            assertThat(gapsAfterAsking(server, "Who painted The Night Watch?"))
                    .singleElement()
                    .satisfies(gap -> assertThat(gap.get("count").asInt()).isEqualTo(2));
        }
    }

    @Tag("full")
    @Test
    void itMovesToPostgresqlWholeAndOnlyIntoAnEmptyDatabase() throws Exception {
        unpack(FORMAT_4.resolve("folder.zip"));
        try (Postgres postgres = new Postgres()) {
            Map<String, String> settings = settings("");
            settings.putAll(
                    Map.of("plumbline.database.url", postgres.url("postgres"), "plumbline.database.user", "plumbline"));
            List<String> flags = settings.entrySet().stream()
                    .map(each -> "--" + each.getKey() + "=" + each.getValue())
                    .toList();

            assertThat(Command.run("move", flags).exited(0).out()).contains("3 documents and 5 answers");
            assertThat(Command.run("move", flags).exited(2).err()).contains("already has rows", "Nothing was moved");

            try (ConfigurableApplicationContext server = Server.start(settings)) {
                assertThat(Command.run("move", flags).exited(2).err()).contains("Another Plumbline");
                assertWhole(server);
                assertThat(Api.of(server)
                                .send("PUT", "/api/v1/documents/new.txt", "Owls hunt.".getBytes(UTF_8))
                                .statusCode())
                        .isBetween(200, 201);
            }
        }
    }

    @Test
    void format7OpensWholeOnSqlite() throws IOException {
        unpack(FORMAT_7.resolve("sqlite.zip"));
        assertEachKeyGetsWhatItGot(settings(""), FORMAT_7.resolve("sqlite-replies.json"));
    }

    @Tag("full")
    @Test
    void format7OpensWholeOnPostgresql() throws Exception {
        unpack(FORMAT_7.resolve("postgresql.zip"));
        try (Postgres postgres = new Postgres()) {
            postgres.restore(folder.resolve("dump.sql"));
            Map<String, String> settings = settings("");
            settings.putAll(
                    Map.of("plumbline.database.url", postgres.url("postgres"), "plumbline.database.user", "plumbline"));
            assertEachKeyGetsWhatItGot(settings, FORMAT_7.resolve("postgresql-replies.json"));
        }
    }

    /** The fixture has documents of the folder, of uploads, of Kafka and of a Git source, some of them for one group. */
    private void assertEachKeyGetsWhatItGot(Map<String, String> settings, Path replies) throws IOException {
        settings.put(
                "plumbline.settings", folder.resolve("plumbline.properties").toString());
        settings.put(
                "plumbline.sources.wiki.url", folder.resolve("wiki.git").toUri().toString());
        try (ConfigurableApplicationContext server = Server.start(settings)) {
            Api api = Api.of(server);
            Fields.tree(Files.readString(replies))
                    .forEachEntry((key, calls) -> calls.forEachEntry((path, then) -> {
                        HttpResponse<String> now = api.send("GET", path, new byte[0], "X-Api-Key", key);
                        assertThat(now.statusCode())
                                .as(key + path)
                                .isEqualTo(then.get("status").asInt());
                        if (then.has("json")) {
                            assertHolds(key + path, Api.json(now), then.get("json"));
                        } else if (then.has("text")) {
                            assertThat(now.body())
                                    .as(key + path)
                                    .isEqualTo(then.get("text").asText());
                        }
                    }));
            Function<String, String> answerFor = key -> api.ok(api.send(
                            "POST",
                            "/api/v1/ask",
                            "What does the canteen serve on Mondays?".getBytes(UTF_8),
                            "X-Api-Key",
                            key))
                    .toString();
            assertThat(answerFor.apply("hr-0123456789abcdef")).contains("soup");
            assertThat(answerFor.apply("staff-0123456789abcdef")).doesNotContain("soup");
            assertThat(api.send("GET", "/api/v1/answers?judge=passed", new byte[0], "X-Api-Key", Company.ADMIN)
                            .body())
                    .contains("\"laptop\"");
        }
    }
}
