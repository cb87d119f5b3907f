package dev.plumbline.documents;

import dev.plumbline.access.Groups;
import dev.plumbline.access.Visibility;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.index.VisibilityHistory;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores and removes the documents of sources. Their bytes are kept like uploads, so they can be read again without the source. */
@Component
public class SourceDocuments {
    /**
     * A document as it came.
     *
     * @param failure why it has no bytes; it is listed with that reason
     * @param changed the day of its last change, if the source knows that
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Copy(
            String contentType,
            byte[] bytes,
            @Nullable String failure,
            @Nullable LocalDate changed) {
        public static Copy of(String contentType, byte[] bytes) {
            return new Copy(contentType, bytes, null, null);
        }

        public Copy changedOn(@Nullable LocalDate day) {
            return new Copy(contentType, bytes, failure, day);
        }

        public static Copy failed(String failure) {
            return new Copy("", new byte[0], failure, null);
        }
    }

    /**
     * What the source says of a document.
     *
     * @param item its own id of it, or empty
     * @param rule the id of the rule by which people may read it, or empty
     */
    public record Labels(String item, String stamp, String url, String rule) {}

    private final UploadStore uploads;
    private final SourceItems items;
    private final DocumentIndexer indexer;
    private final TransactionTemplate transaction;
    private final Sync sync;
    private final VisibilityHistory history;
    private final DocumentStore documents;

    SourceDocuments(
            UploadStore uploads,
            SourceItems items,
            DocumentIndexer indexer,
            TransactionTemplate transaction,
            Sync sync,
            VisibilityHistory history,
            DocumentStore documents) {
        this.documents = documents;
        this.history = history;
        this.uploads = uploads;
        this.items = items;
        this.indexer = indexer;
        this.transaction = transaction;
        this.sync = sync;
    }

    /** The next comparison indexes it. False, with nothing stored, if an upload has the path. */
    public boolean put(String source, String path, Labels labels, Copy copy) {
        return indexer.decide(() -> {
            Optional<DocumentVersion> before = uploads.find(path).map(UploadStore.Upload::wanted);
            if (before.filter(old -> old.origin() != Origin.SOURCE).isPresent()) {
                return false;
            }
            transaction.executeWithoutResult(status -> {
                items.put(path, source, labels.stamp(), labels.url(), copy.changed());
                items.identify(path, labels.item());
                DocumentVersion stored = uploads.add(
                        path, Origin.SOURCE, under(labels.rule()), copy.contentType(), copy.bytes(), copy.failure());
                if (before.filter(old -> old.version().equals(stored.version())).isPresent()) {
                    uploads.keepOnly(stored); // nothing will be indexed, so nothing else drops the older row
                }
            });
            onRecord(path).ifPresent(document -> indexer.relabel(document, uploads.givenToOldest(path)));
            return true;
        });
    }

    /**
     * Changes who may read a document, at once and with nothing read or embedded again.
     *
     * @param latest gives the new rule of its latest version from the old one
     * @param earlier does so for a version that the latest is still to replace
     */
    public void setRule(String path, UnaryOperator<String> latest, UnaryOperator<String> earlier) {
        indexer.exclusively(() -> {
            List<DocumentVersion> versions = uploads.versions(path).stream()
                    .map(UploadStore.Upload::wanted)
                    .filter(each -> each.origin() == Origin.SOURCE)
                    .toList();
            List<Visibility> given = IntStream.range(0, versions.size())
                    .mapToObj(i -> under((i == versions.size() - 1 ? latest : earlier)
                            .apply(versions.get(i).given().rule())))
                    .toList();
            Runnable give =
                    () -> IntStream.range(0, versions.size()).forEach(i -> uploads.give(versions.get(i), given.get(i)));
            onRecord(path)
                    .filter(any -> !given.isEmpty())
                    .ifPresentOrElse(
                            document -> indexer.relabel(document, given.get(0), give),
                            () -> transaction.executeWithoutResult(status -> give.run()));
        });
    }

    private Optional<DocumentRecord> onRecord(String path) {
        return documents.find(path).filter(document -> document.origin() == Origin.SOURCE);
    }

    private static Visibility under(String rule) {
        return new Visibility(List.of(), List.of(), rule);
    }

    /** From now on, who may read the new path decides on the recorded answers that quote the old one too. */
    public void noteRename(String from, String to) {
        history.noteMove(from, to);
    }

    /** The copy on record, for a crawl to find the links of a page that has not changed. */
    public Optional<Copy> copyOf(String path) {
        return uploads.find(path).map(UploadStore.Upload::wanted).map(stored -> {
            try {
                return Copy.of(stored.contentType(), stored.content().read());
            } catch (Unreadable e) {
                return Copy.failed(String.valueOf(e.getMessage()));
            }
        });
    }

    public void remove(String path) {
        indexer.remove(path);
    }

    /** Removes a document that its source has restricted. Recorded answers that quote it close with it. */
    public void restrict(String path) {
        indexer.exclusively(() -> {
            history.retire(path, new Visibility(List.of(), Groups.NOBODY));
            indexer.remove(path);
        });
    }

    /** The document stops answering, and its bytes are kept. */
    public void withdraw(String path) {
        indexer.withdraw(path);
    }

    /** Queues what was stored, without waiting for the next comparison. */
    public void index() {
        sync.compare();
    }
}
