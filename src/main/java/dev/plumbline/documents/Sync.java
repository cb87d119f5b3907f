package dev.plumbline.documents;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.UploadStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Compares what should be indexed, the folder's files and the uploads, with the records. Among other instances it acts
 * only on changes that it has seen itself, so that a folder which lags behind theirs undoes nothing.
 */
@Component("sync")
public class Sync {
    private static final Logger LOG = LoggerFactory.getLogger(Sync.class);

    /** An instance that crashed is expected back for this long. */
    private static final Duration ABSENCE = Duration.ofMinutes(5);

    private final CorpusFolder folder;
    private final UploadStore uploads;
    private final DocumentStore documents;
    private final DocumentIndexer indexer;
    private final IngestQueue queue;
    private final Instances instances;

    /** For each path, the version that this instance wanted when it last found that on record. */
    private final Map<String, String> agreed = new HashMap<>();

    private boolean reported;
    private boolean unsettled = true;
    private final FailureLog failures = new FailureLog(Sync.class, "Indexing waits");

    Sync(
            CorpusFolder folder,
            UploadStore uploads,
            DocumentStore documents,
            DocumentIndexer indexer,
            IngestQueue queue,
            Instances instances) {
        this.instances = instances;
        this.folder = folder;
        this.uploads = uploads;
        this.documents = documents;
        this.indexer = indexer;
        this.queue = queue;
    }

    /** Removes at once, so that a deletion never waits behind an import, and queues the rest. */
    public synchronized void compare() {
        CorpusFolder.Listing listing = folder.list();
        indexer.exclusively(() -> {
            boolean alone = instances.others(ABSENCE).isEmpty();
            Map<String, DocumentRecord> recorded =
                    documents.all().stream().collect(Collectors.toMap(DocumentRecord::path, document -> document));
            Map<String, DocumentVersion> wanted = new TreeMap<>();
            uploads.all().forEach(upload -> wanted.put(upload.wanted().path(), upload.wanted()));
            wanted.putAll(listing.files()); // a file in the folder hides an upload of the same path
            recorded.values().removeIf(document -> {
                boolean keep = document.origin() == Origin.FOLDER
                        && listing.isUnknown(document.path())
                        && !listing.files().containsKey(document.path());
                if (keep) {
                    wanted.remove(document.path());
                }
                return keep;
            });
            queue.waiting().stream()
                    .map(DocumentVersion::path)
                    .filter(path -> !wanted.containsKey(path))
                    .forEach(queue::cancel);
            List<String> gone = recorded.keySet().stream()
                    .filter(path -> !wanted.containsKey(path) && (alone || agreed.containsKey(path)))
                    .toList();
            gone.forEach(indexer::remove);
            agreed.keySet().removeIf(path -> !wanted.containsKey(path) && !listing.isUnknown(path));
            int changed = (int) wanted.values().stream()
                    .filter(each ->
                            alone || !each.version().equals(agreed.get(each.path())) || isStranded(each, recorded))
                    .filter(each -> queueIfChanged(each, recorded.get(each.path())))
                    .count();
            if (!reported || !gone.isEmpty() || (changed > 0 && !unsettled)) {
                LOG.info("{} documents: {} new or changed, {} removed", wanted.size(), changed, gone.size());
            }
            reported = true;
            if (unsettled && changed == 0) {
                indexer.settle();
            }
            unsettled = changed > 0 || !gone.isEmpty();
        });
        failures.clear();
    }

    /** An upload that was deleted and sent again looks unchanged. */
    private static boolean isStranded(DocumentVersion wanted, Map<String, DocumentRecord> recorded) {
        return wanted.origin() != Origin.FOLDER && !recorded.containsKey(wanted.path());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a failure leaves the difference for the next comparison
    private boolean queueIfChanged(DocumentVersion wanted, @Nullable DocumentRecord recorded) {
        if (recorded != null && recorded.version().equals(wanted.version())) {
            agreed.put(wanted.path(), wanted.version());
            queue.cancel(wanted.path()); // it may have been changed and changed back
            return false;
        }
        agreed.replace(wanted.path(), "");
        queue.submit(
                wanted, recorded != null || (wanted.origin() != Origin.FOLDER && wanted.origin() != Origin.SOURCE));
        return true;
    }

    /** Says once that indexing waits; the next comparison tries again. */
    public void report(Exception failure) {
        failures.report(Problem.of(failure).detail());
    }
}
