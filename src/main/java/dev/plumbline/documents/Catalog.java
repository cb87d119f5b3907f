package dev.plumbline.documents;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.documents.sources.VisibilityRules;
import dev.plumbline.index.Originals;
import dev.plumbline.privacy.AccessLog;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The documents as callers see them: their entries, and their bytes. */
@Component
public class Catalog implements Originals {
    /**
     * One document.
     *
     * @param status "indexed", "indexing" or "failed"
     * @param reason why it failed, or the remarks on one that is indexed
     * @param groupsFrom "document" if it was given its groups, "settings" if it follows its folder or source, or "move" if it brought them from a restricted folder
     * @param rule the id of the rule by which its source lets people read it
     * @param url of the original, where it has one
     */
    public record Entry(
            String path,
            Origin origin,
            String status,
            @Nullable String reason,
            List<String> tags,
            List<String> groups,
            String groupsFrom,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) String rule,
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
    private final VisibilityRules rules;
    private final Moves moves;
    private final AccessLog log;

    Catalog(
            DocumentStore documents,
            UploadStore uploads,
            CorpusFolder folder,
            SourceItems items,
            IngestQueue queue,
            VisibilityRules rules,
            Moves moves,
            AccessLog log) {
        this.log = log;
        this.documents = documents;
        this.uploads = uploads;
        this.folder = folder;
        this.items = items;
        this.queue = queue;
        this.rules = rules;
        this.moves = moves;
    }

    public List<Entry> list() {
        Map<String, String> urls = items.urls();
        Map<String, Visibility> carried = moves.carried();
        return entries(
                queue.waiting(),
                documents.all(),
                uploads.all(),
                path -> carried.getOrDefault(path, Visibility.OPEN),
                path -> DocumentPaths.isUrl(path) ? path : urls.get(path));
    }

    public Entry get(String name) {
        return find(name).orElseThrow(() -> absent(DocumentPaths.of(name)));
    }

    public Optional<Entry> find(String name) {
        String path = DocumentPaths.of(name);
        return entries(
                        queue.waiting(path).stream().toList(),
                        documents.find(path).stream().toList(),
                        uploads.find(path).stream().toList(),
                        moves::given,
                        items::urlOf)
                .stream()
                .findFirst();
    }

    public boolean has(String path) {
        return documents.find(path).isPresent();
    }

    /** Who may read an upload that is given no groups, and lies in no folder. */
    public List<String> defaultGroups() {
        return rules.groupsOf("", Visibility.OPEN);
    }

    /** The backlog must be read before the records, so that a document that is just finishing shows in one or the other. */
    private List<Entry> entries(
            List<DocumentVersion> waiting,
            List<DocumentRecord> recorded,
            List<UploadStore.Upload> latest,
            Function<String, Visibility> carried,
            Function<String, @Nullable String> urls) {
        Map<String, Visibility> uploaded = latest.stream()
                .map(UploadStore.Upload::wanted)
                .collect(toMap(DocumentVersion::path, DocumentVersion::given));
        BiFunction<String, Origin, Visibility> given = (path, origin) ->
                origin == Origin.FOLDER ? carried.apply(path) : uploaded.getOrDefault(path, Visibility.OPEN);
        Map<String, Entry> entries = new TreeMap<>();
        for (DocumentVersion each : waiting) {
            Visibility own = given.apply(each.path(), each.origin());
            entries.put(
                    each.path(),
                    new Entry(
                            each.path(),
                            each.origin(),
                            "indexing",
                            null,
                            own.tags(),
                            rules.groupsOf(each.path(), own),
                            groupsFrom(each.origin(), own),
                            rules.ruleOf(each.path(), each.origin(), own),
                            0,
                            0,
                            null,
                            null,
                            null,
                            urls.apply(each.path())));
        }
        Set<String> versions = waiting.stream().map(DocumentVersion::version).collect(toSet());
        for (DocumentRecord each : recorded) {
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
                                groupsFrom(each.origin(), given.apply(each.path(), each.origin())),
                                each.visibility().rule(),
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

    private static String groupsFrom(Origin origin, Visibility given) {
        return given.groups().isEmpty() ? "settings" : origin == Origin.FOLDER ? "move" : "document";
    }

    @Override
    public @Nullable String urlOf(String path) {
        return items.urlOf(path);
    }

    @Override
    public @Nullable String dateOf(String path) {
        return documents.find(path).map(DocumentRecord::date).orElse(null);
    }

    @Override
    public boolean isOutdated(String path) {
        return queue.waiting(path)
                .flatMap(next -> documents
                        .find(path)
                        .filter(document -> !document.version().equals(next.version())))
                .isPresent();
    }

    /**
     * The bytes of a searchable document within the scope. They are those of the version on record, whose tags and
     * groups were checked: a replacement that is still being indexed may have others.
     */
    public byte[] content(String name, Scope scope) {
        String path = DocumentPaths.of(name);
        DocumentRecord document =
                documents.find(path).filter(each -> each.failure() == null).orElseThrow(() -> absent(path));
        if (!scope.admits(document.visibility())) {
            log.add(AccessLog.Kind.REFUSAL, path, "the file is not open to them");
            throw absent(path);
        }
        if (document.visibility().isRestricted()) {
            log.add(AccessLog.Kind.READ, path, "file");
        }
        try {
            return (document.origin() == Origin.FOLDER
                            ? folder.bytes(path, document.version())
                            : uploads.bytes(path, document.version()))
                    .orElseThrow(() -> absent(path));
        } catch (IOException outOfReach) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "The file of \"" + path + "\" cannot be read now (" + CorpusFolder.explain(outOfReach)
                            + "). If it is on a share, that may not be mounted. Try again later.");
        } catch (Unreadable | CancellationException gone) {
            throw absent(path);
        }
    }

    static Problem absent(String path) {
        return new Problem(
                Problem.Kind.NOT_FOUND, "There is no document \"" + path + "\". GET /api/v1/documents lists them.");
    }
}
