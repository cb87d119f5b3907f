package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Disk;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A share that is not mounted, and a backlog of large documents. */
@Tag("slow")
class OutagesTest {
    private static final String ADMIN = Company.ADMIN;
    private static Company company;

    @BeforeAll
    static void start() {
        company = new Company("");
    }

    @AfterAll
    static void stop() {
        company.close();
    }

    private static void write(String path, String text) {
        Samples.write(company.corpus.resolve(path), text);
        company.awaitFiles(path);
    }

    /** Leaves an empty folder of the same name, as unmounting does, and returns where the files went. */
    private static Path unmount(Path folder) {
        Path away = Samples.folder().resolve("share");
        Samples.move(folder, away);
        assertThat(folder.toFile().mkdir()).isTrue();
        return away;
    }

    private static String ingest(String... arguments) {
        return Command.run("ingest", List.of(arguments), "--server", company.api.url(), "--key", ADMIN)
                .exited(0)
                .out();
    }

    private static void compare() {
        company.server.getBean(Sync.class).compare();
    }

    private static String status(String path) {
        return Api.json(company.as(ADMIN, "GET", "/api/v1/documents/" + path, ""))
                .get("status")
                .asText();
    }

    @Test
    void aRestartOnAnEmptyMountPointKeepsTheDocumentsAndSaysSo() throws IOException {
        write("it/laptop.txt", Samples.LAPTOP);
        AtomicReference<Path> share = new AtomicReference<>();
        company.restart(() -> share.set(unmount(company.corpus)));

        assertThat(company.ask(ADMIN, "When are laptops replaced?")
                        .get("answer")
                        .asText())
                .contains("every 3 years");
        assertThat(company.file(ADMIN, "it/laptop.txt")).isEqualTo(503);
        assertThat(company.health("corpus").toString()).contains("\"degraded\":true", "\"path\":\"/\"", "not mounted");

        Files.move(share.get(), company.corpus, StandardCopyOption.ATOMIC_MOVE);
        company.awaitFiles("it/laptop.txt");
        await().until(() -> !company.health("corpus").get("degraded").asBoolean());
    }

    @Test
    void anUnmountedSubfolderKeepsItsDocumentsUntilTheyArePruned() {
        write("share/deep/owls.md", "Owls hunt at night.");
        write("other-share/bats.md", "Bats hunt at dusk.");
        synchronized (company.server.getBean(Sync.class)) { // unmounting is one step
            Stream.of("share", "other-share").forEach(name -> unmount(company.corpus.resolve(name)));
        }
        compare();

        assertThat(company.search(ADMIN, "hunt")).contains("Owls", "Bats");
        assertThat(company.file(ADMIN, "share/deep/owls.md")).isEqualTo(503);
        assertThat(company.health("corpus").findValuesAsText("path")).containsExactly("other-share", "share");
        assertThat(ingest()).contains("missing  share (documents: 1)");

        assertThat(ingest("--prune", "share")).contains("deleted: 1");
        assertThat(company.search(ADMIN, "hunt")).contains("Bats").doesNotContain("Owls");
        ingest("--prune");
        assertThat(company.search(ADMIN, "hunt")).doesNotContain("Bats");
    }

    @Test
    void deletingAFoldersLastFileOrTheFolderDeletesItsDocuments() {
        write("stays.md", "This stays.");
        write("emptied/ferns.md", "Ferns like shade.");
        write("removed/moss.md", "Moss likes shade.");
        assertThat(company.search(ADMIN, "shade")).contains("Ferns", "Moss");
        Disk.delete(company.corpus.resolve("emptied/ferns.md"));
        Disk.delete(company.corpus.resolve("removed"));
        await().until(() -> !company.search(ADMIN, "shade").contains("shade"));
    }

    @Test
    void anotherCorpusFolderThatIsEmptyIsNoOutage() {
        write("cacti.md", "Cacti like sun.");
        assertThat(company.search(ADMIN, "cacti")).contains("sun");
        company.settings.put("plumbline.corpus.dir", Samples.folder().toString());
        company.restart();
        assertThat(company.search(ADMIN, "cacti")).doesNotContain("sun");
        company.settings.put("plumbline.corpus.dir", company.corpus.toString());
        company.restart();
    }

    /** Minutes of embedding, of which a test waits for none. */
    private static String large(int seed) {
        Random random = new Random(seed);
        return IntStream.range(0, 60_000)
                .mapToObj(line -> "Crate " + random.nextInt() + " is in row " + line + ".\n\n")
                .collect(joining());
    }

    @Test
    void largeUploadsHoldUpNeitherSmallChangesNorARestartAndAnOutdatedVersionSaysSo() {
        write("fee.md", "The parking fee is 4 euros.");
        company.put("large-0.txt", "The ferry leaves at 7.");
        List<String> large =
                IntStream.range(0, 4).mapToObj(i -> "large-" + i + ".txt").toList();
        try {
            large.forEach(path -> company.server
                    .getBean(DocumentService.class)
                    .upload(path, large(path.hashCode()).getBytes(UTF_8), "", new Given(null, null)));

            company.put("small.txt", "The gate opens at 6.");
            write("fee.md", "The parking fee is 5 euros.");
            assertThat(company.search(ADMIN, "parking fee gate")).contains("5 euros", "opens at 6");
            JsonNode answer = company.ask(ADMIN, "When does the ferry leave?");
            assertThat(answer.get("answer").asText()).contains("at 7", "may be out of date");
            assertThat(answer.at("/citations/0/outdated").asBoolean()).isTrue();
            assertThat(company.ask(ADMIN, "What is the parking fee?")
                            .get("answer")
                            .asText())
                    .doesNotContain("out of date");

            company.restart();
            assertThat(company.search(ADMIN, "parking fee")).contains("5 euros");
            assertThat(large).map(OutagesTest::status).containsOnly("indexing");
        } finally {
            large.forEach(path -> company.as(ADMIN, "DELETE", "/api/v1/documents/" + path, ""));
        }
    }
}
