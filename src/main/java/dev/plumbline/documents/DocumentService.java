package dev.plumbline.documents;

import dev.plumbline.access.Groups;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.FileNames;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.documents.sources.VisibilityRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

/** How callers change documents: upload, add by URL, relabel and delete. Each path has one owner, and nobody else changes it. */
@Component
public class DocumentService {
    /** A change under way. {@code done} gives the reason why the document could not be read, if there is one. */
    public record Pending(String path, boolean created, CompletableFuture<Optional<String>> done) {
        /** False if it is stored but still being indexed. Throws why it cannot be read. */
        public boolean awaitIndexed(Duration patience) {
            try {
                done.get(patience.toMillis(), TimeUnit.MILLISECONDS).ifPresent(failure -> {
                    throw new Problem(Problem.Kind.UNREADABLE, "\"" + path + "\" cannot be read: " + failure + ".");
                });
                return true;
            } catch (TimeoutException stillIndexing) {
                return false;
            } catch (ExecutionException failure) {
                throw new Problem(
                        Problem.Kind.UNAVAILABLE,
                        "The document is stored, and will be indexed when this ends: "
                                + Problem.of(failure).detail());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Problem.of(e);
            }
        }
    }

    private final DocumentStore documents;
    private final UploadStore uploads;
    private final CorpusFolder folder;
    private final Sources sources;
    private final DocumentIndexer indexer;
    private final IngestQueue queue;
    private final WebPages pages;
    private final PageFetcher fetcher;
    private final CorpusSettings settings;
    private final VisibilityRules rules;
    private final Moves moves;

    DocumentService(
            DocumentStore documents,
            UploadStore uploads,
            CorpusFolder folder,
            Sources sources,
            DocumentIndexer indexer,
            IngestQueue queue,
            WebPages pages,
            PageFetcher fetcher,
            CorpusSettings settings,
            VisibilityRules rules,
            Moves moves) {
        this.rules = rules;
        this.moves = moves;
        this.documents = documents;
        this.uploads = uploads;
        this.folder = folder;
        this.sources = sources;
        this.indexer = indexer;
        this.queue = queue;
        this.pages = pages;
        this.fetcher = fetcher;
        this.settings = settings;
    }

    public Pending upload(String name, byte[] bytes, String contentType, Given given) {
        return put(name, Origin.UPLOAD, bytes, contentType, given);
    }

    public Pending put(String name, Origin origin, byte[] bytes, String contentType, Given given) {
        String path = DocumentPaths.ofFile(name);
        if (FileNames.isIgnored(path)) {
            throw Problem.invalid(
                    "\"" + path
                            + "\" is named like a hidden file, or an editor's lock or backup file, and those are not read. If it is a document, rename it.");
        }
        if (bytes.length == 0) {
            throw Problem.invalid("The upload is empty. Send the file's bytes as the body (curl -T FILE).");
        }
        if (bytes.length > settings.mostBytes()) {
            throw new Problem(Problem.Kind.TOO_LARGE, "The file is " + settings.sizeLimit() + ".");
        }
        return store(path, origin, given, contentType, bytes);
    }

    public Pending addPage(String url, Given given) {
        String path = PageFetcher.normalize(url);
        indexer.exclusively(() -> uploads.find(path)
                .ifPresent(old -> narrow(path, given.over(old.wanted().given()))));
        PageFetcher.Page page = (pages.isListed(path) ? fetcher.proxied() : fetcher).fetch(path);
        if (page.status() != 200) {
            throw new Problem(
                    Problem.Kind.UNREADABLE,
                    "The page could not be fetched: its server answered HTTP " + page.status() + ".");
        }
        return store(
                path, pages.isListed(path) ? Origin.SETTINGS : Origin.URL, given, page.contentType(), page.bytes());
    }

    /**
     * Changes the groups that a file of the corpus folder brought from a restricted folder, or those of all such files
     * within a folder. Returns their paths, which are none for any other document.
     */
    public List<String> regroupMoved(String name, List<String> groups) {
        String path = DocumentPaths.of(name);
        return indexer.decide(() -> {
            List<String> moved = moves.carried().keySet().stream()
                    .filter(each -> (each + "/").startsWith(path + "/") && folder.has(each))
                    .toList();
            for (String each : moved) {
                moves.regroup(each, groups);
                documents
                        .find(each)
                        .filter(document -> document.origin() == Origin.FOLDER)
                        .ifPresent(document -> indexer.relabel(document, moves.given(each)));
            }
            return moved;
        });
    }

    /** Changes the tags or groups of the version on record, and of any that waits. Nothing is read or embedded again. */
    public Pending relabel(String name, Given given) {
        String path = DocumentPaths.of(name);
        return indexer.decide(() -> {
            requireNoOtherOwner(path, isFromKafka(path) ? Origin.KAFKA : Origin.UPLOAD);
            uploads.give(path, given.tags(), given.groups());
            DocumentVersion latest =
                    uploads.find(path).orElseThrow(() -> Catalog.absent(path)).wanted();
            Optional<DocumentRecord> recorded = documents.find(path);
            recorded.ifPresent(document -> indexer.relabel(document, uploads.givenToOldest(path)));
            return new Pending(
                    path,
                    false,
                    recorded.filter(each -> each.version().equals(latest.version()))
                                    .isPresent()
                            ? CompletableFuture.completedFuture(Optional.empty())
                            : queue.submit(latest, true));
        });
    }

    private Pending store(String path, Origin origin, Given given, String contentType, byte[] bytes) {
        return indexer.decide(() -> {
            requireNoOtherOwner(path, origin);
            Optional<DocumentRecord> recorded = documents.find(path);
            Visibility before =
                    uploads.find(path).map(old -> old.wanted().given()).orElse(Visibility.OPEN);
            DocumentVersion wanted = uploads.add(path, origin, given.over(before), contentType, bytes, null);
            if (recorded.isPresent() && recorded.get().version().equals(wanted.version())) {
                queue.cancel(path);
                uploads.keepOnly(wanted);
                indexer.relabel(recorded.get(), wanted.given());
                return new Pending(
                        path,
                        false,
                        CompletableFuture.completedFuture(
                                Optional.ofNullable(recorded.get().failure())));
            }
            narrow(path, wanted.given());
            return new Pending(path, recorded.isEmpty(), queue.submit(wanted, true));
        });
    }

    /** Closes the path's versions, at once, to all whom the new labels leave out. It opens none, and holds if the new version fails. */
    private void narrow(String path, Visibility newest) {
        for (UploadStore.Upload upload : uploads.versions(path)) {
            Visibility given = upload.wanted().given();
            List<String> had = rules.groupsOf(path, given);
            List<String> left = Groups.common(had, rules.groupsOf(path, newest));
            uploads.give(
                    upload.wanted(),
                    new Visibility(
                            given.tags().stream()
                                    .filter(newest.tags()::contains)
                                    .toList(),
                            left.equals(had) ? given.groups() : left));
        }
        documents.find(path).ifPresent(document -> indexer.relabel(document, uploads.givenToOldest(path)));
    }

    /** An administrator may delete a document that came from Kafka too. */
    public void delete(String name) {
        String path = DocumentPaths.of(name);
        if (pages.isListed(path)) {
            throw new Problem(Problem.Kind.CONFLICT, "This page is listed in plumbline.corpus.urls. Remove it there.");
        }
        if (!deleteIfThere(path, isFromKafka(path) ? Origin.KAFKA : Origin.UPLOAD)) {
            throw Catalog.absent(path);
        }
    }

    /** False if there was no such document. */
    public boolean deleteIfThere(String name, Origin origin) {
        String path = DocumentPaths.of(name);
        return indexer.decide(() -> {
            requireNoOtherOwner(path, origin);
            boolean isThere = uploads.find(path).isPresent();
            if (isThere) {
                indexer.remove(path);
            }
            return isThere;
        });
    }

    private boolean isFromKafka(String path) {
        return uploads.find(path)
                .filter(upload -> upload.wanted().origin() == Origin.KAFKA)
                .isPresent();
    }

    private void requireNoOtherOwner(String path, Origin origin) {
        Optional<Origin> stored =
                uploads.find(path).map(upload -> upload.wanted().origin());
        String owner;
        if ((!DocumentPaths.isUrl(path) && folder.has(path))
                || documents
                        .find(path)
                        .filter(document -> document.origin() == Origin.FOLDER)
                        .isPresent()) {
            owner =
                    "the corpus folder, whose groups are set by plumbline.corpus.folders. Change or delete the file there";
        } else if (stored.map(Origin.SOURCE::equals)
                .orElse(sources.ownerOf(path).isPresent())) {
            owner = "the source " + path.replaceFirst("(?s)/.*", "") + ". Change or delete the original";
        } else if (stored.filter(each -> (each == Origin.KAFKA) != (origin == Origin.KAFKA))
                .isPresent()) {
            owner = origin == Origin.KAFKA ? "an upload. Delete that" : "the documents topic. Send the change there";
        } else {
            return;
        }
        throw new Problem(Problem.Kind.CONFLICT, "\"" + path + "\" belongs to " + owner + ", or use another path.");
    }
}
