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

    private final UploadStore uploads;
    private final SourceItems items;
    private final DocumentIndexer indexer;
    private final TransactionTemplate transaction;
    private final Sync sync;
    private final VisibilityHistory history;

    SourceDocuments(
            UploadStore uploads,
            SourceItems items,
            DocumentIndexer indexer,
            TransactionTemplate transaction,
            Sync sync,
            VisibilityHistory history) {
        this.history = history;
        this.uploads = uploads;
        this.items = items;
        this.indexer = indexer;
        this.transaction = transaction;
        this.sync = sync;
    }

    /** The next comparison indexes it. False, with nothing stored, if an upload has the path. */
    public boolean put(String source, String path, String stamp, String url, Copy copy) {
        return indexer.decide(() -> {
            Optional<DocumentVersion> before = uploads.find(path).map(UploadStore.Upload::wanted);
            if (before.filter(old -> old.origin() != Origin.SOURCE).isPresent()) {
                return false;
            }
            transaction.executeWithoutResult(status -> {
                items.put(path, source, stamp, url, copy.changed());
                DocumentVersion stored = uploads.add(
                        path, Origin.SOURCE, Visibility.OPEN, copy.contentType(), copy.bytes(), copy.failure());
                if (before.filter(old -> old.version().equals(stored.version())).isPresent()) {
                    uploads.keepOnly(stored); // nothing will be indexed, so nothing else drops the older row
                }
            });
            return true;
        });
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
