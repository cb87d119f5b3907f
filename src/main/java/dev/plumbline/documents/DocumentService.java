package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.text.Tags;
import java.io.IOException;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What callers can do with documents: list, upload, add by URL, and delete. */
@Component
public class DocumentService {
    private static final int LONGEST_PATH = 500;

    /**
     * A document as callers see it.
     *
     * @param status "indexed", "indexing" or "failed"
     * @param reason why it failed, or a remark on one that is indexed
     */
    public record Entry(
            String path,
            Origin origin,
            String status,
            @Nullable String reason,
            List<String> tags,
            int chunks,
            long size,
            @Nullable Instant updatedAt) {}

    /** A change under way. {@code done} gives the reason why the document could not be read, if there is one. */
    public record Pending(String path, boolean created, CompletableFuture<Optional<String>> done) {}

    private final DocumentStore documents;
    private final UploadStore uploads;
    private final CorpusFolder folder;
    private final DocumentIndexer indexer;
    private final IngestQueue queue;
    private final WebPages pages;
    private final PageFetcher fetcher;

    DocumentService(
            DocumentStore documents,
            UploadStore uploads,
            CorpusFolder folder,
            DocumentIndexer indexer,
            IngestQueue queue,
            WebPages pages,
            PageFetcher fetcher) {
        this.documents = documents;
        this.uploads = uploads;
        this.folder = folder;
        this.indexer = indexer;
        this.queue = queue;
        this.pages = pages;
        this.fetcher = fetcher;
    }

    public List<Entry> list() {
        return entries(queue.waiting(), documents::all);
    }

    public Entry get(String name) {
        String path = pathOf(name);
        return entries(
                        queue.waiting().stream()
                                .filter(each -> each.path().equals(path))
                                .toList(),
                        () -> documents.find(path).stream().toList())
                .stream()
                .findFirst()
                .orElseThrow(() -> absent(path));
    }

    /** The backlog is read first, so that a document that is just finishing shows in one or the other. */
    private static List<Entry> entries(List<DocumentVersion> waiting, Supplier<List<DocumentRecord>> recorded) {
        Map<String, Entry> entries = new TreeMap<>();
        waiting.forEach(each -> entries.put(
                each.path(), new Entry(each.path(), each.origin(), "indexing", null, each.tags(), 0, 0, null)));
        Set<String> versions = waiting.stream().map(DocumentVersion::version).collect(toSet());
        for (DocumentRecord each : recorded.get()) {
            if (!entries.containsKey(each.path()) || versions.contains(each.version())) {
                entries.put(
                        each.path(),
                        new Entry(
                                each.path(),
                                each.origin(),
                                each.failure() == null ? "indexed" : "failed",
                                each.failure() == null ? each.note() : each.failure(),
                                each.tags(),
                                each.chunks(),
                                each.size(),
                                each.updatedAt()));
            }
        }
        return List.copyOf(entries.values());
    }

    /**
     * The bytes of a searchable document within the scope. They are those of the version on record, whose tags were
     * checked: a replacement that is still being indexed may have other tags.
     */
    public byte[] content(String name, Scope scope) {
        String path = pathOf(name);
        DocumentRecord document = documents
                .find(path)
                .filter(each -> each.failure() == null && scope.admits(each.tags()))
                .orElseThrow(() -> absent(path));
        try {
            return (document.origin() == Origin.FOLDER
                            ? folder.bytes(path, document.version())
                            : uploads.bytes(path, document.version()))
                    .orElseThrow(() -> absent(path));
        } catch (Unreadable | IOException | CancellationException gone) {
            throw absent(path);
        }
    }

    public Pending upload(String name, byte[] bytes, String contentType, List<String> tags) {
        String path = filePath(name);
        if (bytes.length == 0) {
            throw Problem.invalid("The upload is empty. Send the file's bytes as the body (curl -T FILE).");
        }
        return store(path, Origin.UPLOAD, tags, contentType, bytes);
    }

    public Pending addPage(String url, List<String> tags) {
        String path = PageFetcher.normalize(url);
        PageFetcher.Page page = fetcher.fetch(path);
        if (page.status() != 200) {
            throw new Problem(
                    Problem.Kind.UNREADABLE,
                    "The page could not be fetched: its server answered HTTP " + page.status() + ".");
        }
        return store(path, pages.isListed(path) ? Origin.SETTINGS : Origin.URL, tags, page.contentType(), page.bytes());
    }

    private Pending store(String path, Origin origin, List<String> tags, String contentType, byte[] bytes) {
        return indexer.decide(() -> {
            requireNotInFolder(path);
            Optional<DocumentRecord> recorded = documents.find(path);
            DocumentVersion wanted = uploads.add(path, origin, Tags.normalize(tags), contentType, bytes, null);
            if (recorded.isPresent() && recorded.get().version().equals(wanted.version())) {
                queue.cancel(path);
                uploads.keepOnly(wanted);
                return new Pending(
                        path,
                        false,
                        CompletableFuture.completedFuture(
                                Optional.ofNullable(recorded.get().failure())));
            }
            return new Pending(path, recorded.isEmpty(), queue.submit(wanted, true));
        });
    }

    public void delete(String name) {
        String path = pathOf(name);
        indexer.exclusively(() -> {
            requireNotInFolder(path);
            if (pages.isListed(path)) {
                throw new Problem(
                        Problem.Kind.CONFLICT, "This page is listed in plumbline.corpus.urls. Remove it there.");
            }
            if (uploads.find(path).isEmpty()) {
                throw absent(path);
            }
            indexer.remove(path);
        });
    }

    private void requireNotInFolder(String path) {
        if ((!isUrl(path) && folder.has(path))
                || documents
                        .find(path)
                        .filter(document -> document.origin() == Origin.FOLDER)
                        .isPresent()) {
            throw new Problem(
                    Problem.Kind.CONFLICT,
                    "\"" + path
                            + "\" belongs to the corpus folder. Change or delete the file there, or use another path.");
        }
    }

    private static Problem absent(String path) {
        return new Problem(
                Problem.Kind.NOT_FOUND, "There is no document \"" + path + "\". GET /api/v1/documents lists them.");
    }

    /** What follows /api/v1/documents in a document's address. */
    public static String address(String path) {
        return isUrl(path)
                ? "?url=" + URLEncoder.encode(path, UTF_8)
                : "/" + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    }

    public static boolean isUrl(String name) {
        return name.matches("(?s)https?://.*");
    }

    private static String pathOf(String name) {
        return isUrl(name) ? PageFetcher.normalize(name) : filePath(name);
    }

    private static String filePath(String name) {
        String path = Normalizer.normalize(name, Normalizer.Form.NFC);
        if (path.length() > LONGEST_PATH
                || path.matches("(?s).*[\\\\\\p{Cc}].*|[A-Za-z]:.*")
                || Arrays.stream(path.split("/", -1)).anyMatch(part -> part.matches("\\.{0,2}|\\s+"))) {
            throw Problem.invalid("A document's path must be relative, such as hr/leave.pdf: at most " + LONGEST_PATH
                    + " characters, with no \"..\", backslash or empty part.");
        }
        return path;
    }
}
