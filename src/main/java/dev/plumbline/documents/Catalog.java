package dev.plumbline.documents;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The documents as callers see them: their entries, and their bytes. */
@Component
public class Catalog {
    /**
     * One document.
     *
     * @param status "indexed", "indexing" or "failed"
     * @param reason why it failed, or the remarks on one that is indexed
     * @param url of the original, where it has one
     */
    public record Entry(
            String path,
            Origin origin,
            String status,
            @Nullable String reason,
            List<String> tags,
            List<String> groups,
            int chunks,
            long size,
            @Nullable Instant updatedAt,
            @Nullable String title,
            @Nullable String date,
            @Nullable String url) {}

    private final DocumentStore documents;
    private final UploadStore uploads;
    private final CorpusFolder folder;
    private final SourceItems items;
    private final IngestQueue queue;

    Catalog(DocumentStore documents, UploadStore uploads, CorpusFolder folder, SourceItems items, IngestQueue queue) {
        this.documents = documents;
        this.uploads = uploads;
        this.folder = folder;
        this.items = items;
        this.queue = queue;
    }

    public List<Entry> list() {
        Map<String, String> urls = items.urls();
        return entries(queue.waiting(), documents::all, path -> DocumentPaths.isUrl(path) ? path : urls.get(path));
    }

    public Entry get(String name) {
        String path = DocumentPaths.of(name);
        return entries(
                        queue.waiting().stream()
                                .filter(each -> each.path().equals(path))
                                .toList(),
                        () -> documents.find(path).stream().toList(),
                        items::urlOf)
                .stream()
                .findFirst()
                .orElseThrow(() -> absent(path));
    }

    /** The backlog is read first, so that a document that is just finishing shows in one or the other. */
    private static List<Entry> entries(
            List<DocumentVersion> waiting,
            Supplier<List<DocumentRecord>> recorded,
            Function<String, @Nullable String> urls) {
        Map<String, Entry> entries = new TreeMap<>();
        waiting.forEach(each -> entries.put(
                each.path(),
                new Entry(
                        each.path(),
                        each.origin(),
                        "indexing",
                        null,
                        each.given().tags(),
                        each.given().groups(),
                        0,
                        0,
                        null,
                        null,
                        null,
                        urls.apply(each.path()))));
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
                                each.visibility().tags(),
                                each.visibility().groups(),
                                each.chunks(),
                                each.size(),
                                each.updatedAt(),
                                each.title(),
                                each.date(),
                                urls.apply(each.path())));
            }
        }
        return List.copyOf(entries.values());
    }

    /**
     * The bytes of a searchable document within the scope. They are those of the version on record, whose tags and
     * groups were checked: a replacement that is still being indexed may have others.
     */
    public byte[] content(String name, Scope scope) {
        String path = DocumentPaths.of(name);
        DocumentRecord document = documents
                .find(path)
                .filter(each -> each.failure() == null && scope.admits(each.visibility()))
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

    static Problem absent(String path) {
        return new Problem(
                Problem.Kind.NOT_FOUND, "There is no document \"" + path + "\". GET /api/v1/documents lists them.");
    }
}
