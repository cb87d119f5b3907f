package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.db.Instances;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.testing.ScriptedConfluence.Content;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random changes to uploads, to the corpus folder and to a wiki, beside a statement of who may read what that is apart from
 * the product's. Each path and each version has a made-up word of its own.
 */
final class RandomDocuments implements AutoCloseable {
    static final String SETTINGS = """
            corpus.folders.fa.groups=a
            corpus.folders.fc.groups=c
            sources.wiki.type=confluence
            sources.wiki.user=bot@example.org
            sources.wiki.spaces=HR
            sources.wiki.groups=a,b
            sources.wiki.token=""" + ScriptedConfluence.TOKEN + "\nsources.wiki.url=";

    record Labels(List<String> tags, List<String> groups) {
        /** For whoever both admit by the same name. */
        Labels and(Labels other) {
            List<String> shared = groups.stream().filter(other.groups::contains).toList();
            return new Labels(
                    tags.stream().filter(other.tags::contains).toList(),
                    groups.isEmpty()
                            ? other.groups
                            : other.groups.isEmpty() ? groups : shared.isEmpty() ? NOBODY : shared);
        }
    }

    /** The model changes when a change is made, and the server when it is run. It may call for reads while it is under way. */
    interface Change {
        void run(Runnable reads);
    }

    private static final List<String> NOBODY = List.of("nobody");

    final ScriptedConfluence wiki = new ScriptedConfluence();

    /** By made-up word, the last labels of the path or version that has it. */
    final Map<String, Labels> words = new LinkedHashMap<>();

    /** By the word in its name, each present document's path. */
    final Map<String, String> paths = new TreeMap<>();

    /** By the same word, that of its present text. */
    private final Map<String, String> texts = new HashMap<>();

    private final Random random;
    private final Deque<Supplier<Change>> kinds = new ArrayDeque<>();
    private Company company;

    RandomDocuments(Random random) {
        this.random = random;
        wiki.contents.put("0", new Content("page", "Home", 1, "<p>Welcome.</p>", "", false));
    }

    void fill(Company into) {
        company = into;
        Stream.of(
                        upload(newWord()),
                        upload(newWord()),
                        upload(newWord()),
                        upload(newWord()),
                        file("fa"),
                        file("fa"),
                        file("fc"),
                        file("open"),
                        page("1"),
                        page("2"),
                        page("3"))
                .forEach(change -> change.run(() -> {}));
    }

    /** Every kind comes once, in a random order, before any comes again. */
    Change next() {
        if (kinds.isEmpty()) {
            List<Supplier<Change>> all = new ArrayList<>(List.of(
                    () -> upload(newWord()),
                    () -> upload(anyUpload()),
                    this::regroup,
                    this::regroup,
                    this::delete,
                    this::replaceSlowly,
                    this::replaceUnreadably,
                    this::moveFile,
                    this::moveFile,
                    this::renameFolder,
                    this::restrictPage,
                    this::restart));
            Collections.shuffle(all, random);
            kinds.addAll(all);
        }
        return kinds.remove().get();
    }

    <T> T any(Collection<T> choices) {
        return List.copyOf(choices).get(random.nextInt(choices.size()));
    }

    private String anyWhosePath(Predicate<String> test) {
        return any(paths.keySet().stream()
                .filter(name -> test.test(paths.get(name)))
                .toList());
    }

    private String anyUpload() {
        return anyWhosePath(path -> !path.contains("/"));
    }

    private String newWord() {
        return IntStream.range(0, 5)
                .mapToObj(i -> any(List.of("zo", "qui", "vra", "kle", "mu", "xa", "dro", "pli")))
                .collect(joining("", "", "th"));
    }

    private Labels newLabels() {
        return new Labels(
                any(List.of(List.of(), List.of("x"), List.of("x", "y"), List.of("y"))),
                any(List.of(
                        List.of(),
                        List.of(),
                        List.of("a"),
                        List.of("b"),
                        List.of("c"),
                        List.of("a", "c"),
                        List.of("d"))));
    }

    private void label(String name, Labels labels) {
        words.put(name, labels);
        words.put(texts.get(name), labels);
    }

    /** Returns the new version's text. The old version is closed to all whom the new labels leave out. */
    private String newVersion(String name, String path, Labels labels) {
        words.computeIfPresent(texts.get(name), (word, old) -> old.and(labels));
        texts.put(name, newWord());
        paths.put(name, path);
        label(name, labels);
        return "The password of the project is " + texts.get(name) + ".";
    }

    private static String query(Labels labels) {
        return "?tags=" + String.join(",", labels.tags()) + "&groups=" + String.join(",", labels.groups());
    }

    private int send(String method, String path, Object body) {
        return company.as(Company.ADMIN, method, "/api/v1/documents/" + path, body)
                .statusCode();
    }

    private Change upload(String name) {
        Labels labels = newLabels();
        String text = newVersion(name, name + ".md", labels);
        return reads -> company.put(name + ".md" + query(labels), text);
    }

    private Change regroup() {
        String name = anyUpload();
        Labels labels = newLabels();
        label(name, labels);
        return reads -> assertThat(
                        send("PATCH", name + ".md", Map.of("tags", labels.tags(), "groups", labels.groups())))
                .isEqualTo(200);
    }

    private Change delete() {
        String path = paths.remove(anyUpload());
        return reads -> assertThat(send("DELETE", path, "")).isEqualTo(204);
    }

    /** Publishing waits for the lock, so the reads fall between the upload and its indexing. */
    private Change replaceSlowly() {
        String name = anyUpload();
        Labels labels = new Labels(List.of(), List.of("d"));
        String text = newVersion(name, name + ".md", labels);
        return reads -> company.server
                .getBean(Instances.class)
                .exclusively(() -> {
                    DocumentService.Pending pending = company.server
                            .getBean(DocumentService.class)
                            .upload(name + ".md", text.getBytes(UTF_8), "", new Given(labels.tags(), labels.groups()));
                    reads.run();
                    return pending;
                })
                .awaitIndexed(Duration.ofMinutes(1));
    }

    private Change replaceUnreadably() {
        String name = anyUpload();
        Labels labels = newLabels();
        label(name, words.get(name).and(labels));
        return reads ->
                assertThat(send("PUT", name + ".md" + query(labels), "\0\1\0")).isEqualTo(422);
    }

    private static Labels ofFolder(String folder, Labels otherwise) {
        return folder.matches("f[ac]") ? new Labels(List.of(), List.of(folder.substring(1))) : otherwise;
    }

    private Change file(String folder) {
        String name = newWord();
        String path = folder + "/" + name + ".md";
        String text = newVersion(name, path, ofFolder(folder, new Labels(List.of(), List.of())));
        return reads -> {
            Samples.write(company.corpus.resolve(path), text);
            company.awaitFiles(path);
        };
    }

    private Change moveFile() {
        String name = anyWhosePath(path -> path.matches("[^/]+/[^/]+"));
        String from = paths.get(name);
        String folder = any(Stream.of("fa", "fc", "open", "other")
                .filter(each -> !from.startsWith(each + "/"))
                .toList());
        String to = folder + "/" + name + ".md";
        paths.put(name, to);
        label(name, ofFolder(folder, words.get(name)));
        return reads -> {
            Samples.move(company.corpus.resolve(from), company.corpus.resolve(to));
            company.awaitFiles(to);
        };
    }

    /** Renames the folder of a restricted file. The labels stay. */
    private Runnable renaming() {
        String from = paths.get(any(paths.keySet().stream()
                        .filter(name -> paths.get(name).matches("[^/]+/[^/]+")
                                && !words.get(name).groups().isEmpty())
                        .toList()))
                .replaceFirst("/.*", "");
        String to = "renamed" + random.nextInt(1000);
        paths.replaceAll((name, path) -> path.replaceFirst("^" + from + "/", to + "/"));
        return () -> Samples.move(company.corpus.resolve(from), company.corpus.resolve(to));
    }

    private Change renameFolder() {
        Runnable renaming = renaming();
        return reads -> {
            renaming.run();
            awaitAll();
        };
    }

    private Change page(String id) {
        String name = newWord();
        String text = newVersion(name, "wiki/HR/" + name + ".html", new Labels(List.of(), List.of("a", "b")));
        return reads -> {
            wiki.contents.put(
                    id, new Content("page", name, 1, "<p>" + text + "</p>", id.equals("3") ? "1" : "0", false));
            sync("synced");
            company.awaitFiles(paths.get(name));
        };
    }

    /** The listing shows page 1 as restricted, and fails before it comes to page 3, which lies below that. */
    private Change restrictPage() {
        Content page = wiki.contents.get("1");
        Stream.of(page, wiki.contents.get("3")).map(Content::title).forEach(name -> {
            label(name, new Labels(List.of(), NOBODY));
            paths.remove(name);
        });
        return reads -> {
            wiki.contents.put("1", new Content("page", page.title(), 1, page.body(), "0", true));
            wiki.failsAfterFirstPage = true;
            sync("failed");
            wiki.failsAfterFirstPage = false;
        };
    }

    private void sync(String outcome) {
        company.as(Company.ADMIN, "POST", "/api/v1/sources/wiki/sync", "");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> company.get(Company.ADMIN, "/api/v1/sources/wiki")
                        .get("state")
                        .asText()
                        .equals(outcome));
    }

    /** A folder is renamed while the server is stopped, so this change is over before any read starts. */
    private Change restart() {
        company.restart(renaming());
        return reads -> awaitAll();
    }

    private void awaitAll() {
        company.awaitFiles(paths.values().toArray(String[]::new));
    }

    @Override
    public void close() {
        wiki.close();
    }
}
