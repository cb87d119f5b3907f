package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.cli.Main;
import dev.plumbline.db.DataFolder;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.onnx.OnnxEmbedder;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class DocumentsTest extends ServiceTest {
    private static final String DOCUMENTS = "/api/v1/documents";
    private static final String LEAVE_QUESTION = "How many days of paid leave do staff get?";
    private static final String MORE_LEAVE = "Staff get 25 days of paid leave a year.";

    private static HttpResponse<String> put(String path, String text) {
        return API.send(
                "PUT",
                DOCUMENTS + "/" + path,
                text.getBytes(UTF_8),
                "Content-Type",
                "application/x-www-form-urlencoded");
    }

    private static HttpResponse<String> delete(String address) {
        return API.send("DELETE", DOCUMENTS + address, new byte[0]);
    }

    private static String search(String... tags) {
        return API.ok(API.post(
                        "/api/v1/search", Json.write(Map.of("query", "canteen", "limit", 100, "tags", List.of(tags)))))
                .toString();
    }

    private static void awaitIndexed(String path, String text) {
        await().until(() -> SERVER.getBean(JdbcClient.class)
                        .sql("SELECT count(*) FROM chunks WHERE source = ? AND text LIKE ?")
                        .params(path, "%" + text + "%")
                        .query(Integer.class)
                        .single()
                > 0);
    }

    private static long embedded() {
        return ((OnnxEmbedder) SERVER.getBean(Embedder.class)).embedded();
    }

    @AfterEach
    void leaveOnlyTheSamples() throws IOException {
        Files.deleteIfExists(CORPUS.resolve("canteen.md"));
        Files.deleteIfExists(CORPUS.resolve("Café menu.MD"));
        SERVER.getBean(Catalog.class).list().stream()
                .filter(entry -> entry.origin() != Origin.FOLDER)
                .forEach(entry -> delete(DocumentPaths.address(entry.path())));
        await().until(() -> SERVER.getBean(SearchIndex.class).stamps().size() == 3);
    }

    @Test
    void theFolderIsWatchedAndNothingIsEmbeddedTwice() throws IOException {
        long before = embedded();
        Samples.write(CORPUS.resolve("canteen.md"), "# Canteen\n## Lunch\nLunch is at noon.\n## Tea\nTea is at four.");
        awaitIndexed("canteen.md", "four");
        Samples.write(CORPUS.resolve("canteen.md"), "# Canteen\n## Lunch\nLunch is at noon.\n## Tea\nTea is at five.");
        awaitIndexed("canteen.md", "five");
        Files.move(CORPUS.resolve("canteen.md"), CORPUS.resolve("Café menu.MD"));
        awaitIndexed("Café menu.MD", "five");

        assertThat(embedded() - before).isEqualTo(3);
        assertThat(search()).contains("at five").doesNotContain("at four", "canteen.md");
    }

    @Test
    void aFolderThatGoesMissingDeletesNothing() throws IOException {
        Path away = CORPUS.resolveSibling(CORPUS.getFileName() + "-away");
        Files.move(CORPUS, away);
        try {
            SERVER.getBean(Sync.class).compare();
            Files.createDirectory(CORPUS); // as an unmounted volume leaves it
            SERVER.getBean(Sync.class).compare();
            assertThat(search()).contains("Hotels", "Laptops", "Staff");
        } finally {
            Files.move(away, CORPUS, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Test
    void addingTwiceAndThenAShorterVersionLeavesNothingOld() {
        String longer = "# Canteen\n## Days\n" + Samples.LEAVE + "\n## More\nAsk the chef.";
        assertThat(put("hr/leave.md?tags=Draft,eu", longer).statusCode()).isEqualTo(201);
        JsonNode again = API.ok(put("hr/leave.md?tags=Draft,eu", longer));
        assertThat(again.get("chunks").asInt()).isEqualTo(2);
        assertThat(again.get("tags")).extracting(JsonNode::asText).containsExactly("draft", "eu", "hr");

        assertThat(API.ok(put("hr/leave.md", MORE_LEAVE)).get("chunks").asInt()).isEqualTo(1);
        assertThat(search("hr")).contains("25 days").doesNotContain("23 days", "chef");
        LLM.says("writer", MORE_LEAVE);
        assertThat(API.ask(Map.of("question", LEAVE_QUESTION, "tags", List.of("hr")))
                        .get("answer")
                        .asText())
                .isEqualTo(MORE_LEAVE + " [1]");

        assertThat(delete("/hr/leave.md").statusCode()).isEqualTo(204);
        assertThat(search()).doesNotContain("25 days");
        assertThat(delete("/hr/leave.md").statusCode()).isEqualTo(404);
    }

    @Test
    void twoDocumentsThatDisagreeAreBothShown() {
        put("leave-2.md", MORE_LEAVE);
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(call, "yes", claim -> "disputed " + call.idOf("Staff get 23 days")));
        LLM.says("writer", MORE_LEAVE);
        JsonNode answer = API.ask(LEAVE_QUESTION);

        assertThat(answer.get("answer").asText()).contains("25 days", "disagrees", "23 days");
        assertThat(answer.get("citations").findValuesAsText("source")).contains("leave-2.md", "people/leave.md");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Employees contribute 4% to the pension. | Employers contribute 6% to the pension. | What is contributed to the pension?
            The Leeds office has 40 desks.          | The York office has 55 desks.           | How many desks does an office have?
            """)
    void anotherSubjectIsNoDisagreement(String ours, String theirs, String question) {
        assertThat(put("ours.md", ours).statusCode()).isEqualTo(201);
        assertThat(put("theirs.md", theirs).statusCode()).isEqualTo(201);
        LLM.says("writer", ours);
        assertThat(API.ask(question).get("answer").asText()).isEqualTo(ours + " [1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n``` [1]", "\n``` [s2]", " [s2]\n```"})
    void aCommandArrivesByteForByteWithItsMarkOutsideTheFence(String ending) {
        String block = "```sh\nshipit  lock release --ids a[1] | tee *.log";
        put("locks.md", "# Locks\n\nIf a deploy is stuck on a lock, clear it.\n\n" + block + "\n```\n");
        LLM.says("writer", block + ending);
        LLM.on("judge", ScriptedLlm::agreeing);
        assertThat(API.ask("My deploy is stuck on a lock, how do I clear it?")
                        .get("answer")
                        .asText())
                .isEqualTo(block + "\n```\n[1]");
    }

    @Test
    void aSourceThatSpeaksOfDocumentsCanBeQuoted() {
        put("forms.md", "Documents do not have to be signed.");
        LLM.says("writer", "Documents do not have to be signed.");
        assertThat(API.ask("What documents have to be signed?")
                        .at("/check/claims/0/support")
                        .asText())
                .isEqualTo("supported");
    }

    @Test
    void aDocumentDeletedWhileItsAnswerIsBeingWrittenDoesNotAnswer() {
        put("canteen.txt", "The canteen opens at noon.");
        LLM.on("writer", call -> {
            delete("/canteen.txt");
            return ScriptedLlm.text("The canteen opens at noon.");
        });
        JsonNode answer = API.ask(Map.of("question", "When does the canteen open?", "maxRewrites", 0));
        assertThat(Api.steps(answer)).contains("stale");
        assertThat(answer.get("status").asText()).isNotEqualTo("answered");
    }

    @Test
    void uploadsNeverOverwriteOrEscapeTheFolder() throws IOException {
        assertThat(put("travel.md", "Mine.").statusCode()).isEqualTo(409);
        assertThat(delete("/travel.md").statusCode()).isEqualTo(409);
        for (String path : List.of("../out.md", "/etc/out.md", "a//b.md", "a\\b.md", "C:out.md")) {
            assertThatThrownBy(() ->
                            SERVER.getBean(DocumentService.class).upload(path, new byte[1], "", new Given(null, null)))
                    .hasMessageContaining("must be relative");
        }
        assertThat(put("big.txt", "x".repeat(1_100_000)).statusCode()).isEqualTo(413);
        assertThat(put("r%C3%A9sum%C3%A9%20two.txt", "Tea + cake = 100% joy & more.")
                        .statusCode())
                .isEqualTo(201);
        assertThat(search()).contains("résumé two.txt", "Tea + cake = 100% joy & more.");
        try (Stream<Path> files = Files.walk(CORPUS)) {
            assertThat(files.filter(Files::isRegularFile)).hasSize(3);
        }
    }

    @Test
    void anUnreadableUploadIsListedAndDestroysNoGoodVersion() {
        assertThat(put("broken.pdf", "%PDF-1.4 nothing").statusCode()).isEqualTo(422);
        assertThat(API.ok(API.get(DOCUMENTS + "/broken.pdf")).get("reason").asText())
                .contains("corrupt");

        put("menu.txt", "Soup is served daily.");
        assertThat(put("menu.txt", "\0\1\2\0\0\3").statusCode()).isEqualTo(422);
        SERVER.getBean(Sync.class).compare();
        assertThat(search()).contains("Soup");
        assertThat(API.ok(API.get(DOCUMENTS)).get("documents").findValuesAsText("status"))
                .containsOnly("indexed", "failed");
    }

    @Test
    void aPageBehindASignInIsRefused() {
        try (LoopbackServer site = new LoopbackServer(exchange -> {
            exchange.getResponseHeaders().set("Location", "/welcome");
            exchange.getResponseHeaders().set("Content-Type", "text/html");
            LoopbackServer.send(
                    exchange,
                    exchange.getRequestURI().getPath().equals("/welcome") ? 200 : 302,
                    "<p>Welcome back.<input type=password>".getBytes(UTF_8));
        })) {
            assertThat(API.post(DOCUMENTS, Json.write(Map.of("url", site.url() + "/pay")))
                            .body())
                    .contains("422", "redirects to a sign-in page");
        }
    }

    @Test
    void aWebPageIsAddedRefreshedAndDroppedWhenItIsGone() {
        AtomicReference<String> price = new AtomicReference<>("4 euros");
        try (LoopbackServer site = new LoopbackServer(exchange -> LoopbackServer.send(
                exchange,
                price.get().matches("\\d+") ? Integer.parseInt(price.get()) : 200,
                ("<html><title>Canteen</title><nav>Menu bar</nav><p>Soup costs " + price.get()
                                + ".</p><iframe src=map></iframe></html>")
                        .getBytes(UTF_8)))) {
            String url = site.url() + "/soup?day=1";
            assertThat(API.post(DOCUMENTS, Json.write(Map.of("url", url))).statusCode())
                    .isEqualTo(201);
            assertThat(search()).contains(url, "4 euros").doesNotContain("Menu bar");
            Supplier<String> reason =
                    () -> SERVER.getBean(Catalog.class).get(url).reason();

            price.set("5 euros");
            awaitIndexed(url, "5 euros");
            price.set("500");
            await().untilAsserted(() -> assertThat(reason.get())
                    .isEqualTo(OutlineBuilder.EMBEDDED
                            + "; the last copy is kept, because refreshing failed: the server answered HTTP 500"));
            assertThat(search()).contains("5 euros");
            price.set("5 euros");
            await().untilAsserted(() -> assertThat(reason.get()).isEqualTo(OutlineBuilder.EMBEDDED));
            price.set("404");
            await().until(() -> !search().contains("Soup"));
        }
    }

    @Test
    void anIndexThatLostItsChunksIsAnErrorUntilItIsRestoredFromTheRecords() {
        SearchIndex index = SERVER.getBean(SearchIndex.class);
        index.stamps().keySet().forEach(index::delete);
        assertThat(API.post("/api/v1/ask", "{\"question\": \"Hotels?\"}").statusCode())
                .isEqualTo(503);
        await().until(() -> !SERVER.getBean(IndexState.class).isSuspect());
        assertThat(search()).contains("Hotels");
    }

    @Test
    void theIngestCommandAddsListsAndDeletes(@TempDir Path folder) {
        Samples.write(folder.resolve("food/soup list.csv"), "Dish;Price\nSoup;4");
        StringWriter out = new StringWriter();
        Function<List<String>, Integer> ingest = arguments -> Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .execute(Stream.concat(Stream.of("ingest", "--server", API.url()), arguments.stream())
                        .toArray(String[]::new));

        assertThat(ingest.apply(List.of(folder.toString(), "--tag", "menu"))).isZero();
        assertThat(search("menu")).contains("| Soup | 4 |");
        assertThat(ingest.apply(List.of())).isZero();
        assertThat(ingest.apply(List.of("--delete", "food/soup list.csv", "absent.md")))
                .isEqualTo(1);
        assertThat(out.toString())
                .contains(
                        "indexed  food/soup list.csv",
                        "travel.md",
                        "deleted  food/soup list.csv",
                        "failed   absent.md");
    }

    @Test
    void anIndexFolderThatIsDeletedIsRebuilt() {
        Path folder = SERVER.getBean(DataFolder.class).root().resolve("index");

        Disk.delete(folder);

        await().until(() ->
                Files.exists(folder) && !SERVER.getBean(IndexState.class).isSuspect());
        assertThat(search()).contains("Hotels");
    }
}
