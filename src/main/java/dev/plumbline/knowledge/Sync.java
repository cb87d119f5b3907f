package dev.plumbline.knowledge;

import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Compares what should be indexed, the folder's files and the uploads, with the records. */
@Component("sync")
public class Sync {
    private static final Logger LOG = LoggerFactory.getLogger(Sync.class);

    private final CorpusFolder folder;
    private final Uploads uploads;
    private final Documents documents;
    private final Library library;
    private final Backlog backlog;
    private boolean reported;
    private boolean unsettled = true;
    private volatile String lastFailure = "";

    Sync(CorpusFolder folder, Uploads uploads, Documents documents, Library library, Backlog backlog) {
        this.folder = folder;
        this.uploads = uploads;
        this.documents = documents;
        this.library = library;
        this.backlog = backlog;
    }

    /** Removes at once, so that a deletion never waits behind an import, and queues the rest. */
    public synchronized void compare() {
        CorpusFolder.Listing listing = folder.list();
        synchronized (library) {
            Map<String, DocumentRecord> recorded =
                    documents.all().stream().collect(Collectors.toMap(DocumentRecord::path, document -> document));
            Map<String, Wanted> wanted = new TreeMap<>();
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
            backlog.waiting().stream()
                    .map(Wanted::path)
                    .filter(path -> !wanted.containsKey(path))
                    .forEach(backlog::cancel);
            List<String> gone = recorded.keySet().stream()
                    .filter(path -> !wanted.containsKey(path))
                    .toList();
            gone.forEach(library::remove);
            int changed = (int) wanted.values().stream()
                    .filter(each -> queueIfChanged(each, recorded.get(each.path())))
                    .count();
            if (!reported || !gone.isEmpty() || (changed > 0 && !unsettled)) {
                LOG.info("{} documents: {} new or changed, {} removed", wanted.size(), changed, gone.size());
            }
            reported = true;
            if (unsettled && changed == 0) {
                library.settle();
            }
            unsettled = changed > 0 || !gone.isEmpty();
        }
        lastFailure = "";
    }

    @SuppressWarnings("FutureReturnValueIgnored") // a failure leaves the difference for the next comparison
    private boolean queueIfChanged(Wanted wanted, @Nullable DocumentRecord recorded) {
        if (recorded != null && recorded.version().equals(wanted.version())) {
            backlog.cancel(wanted.path()); // it may have been changed and changed back
            return false;
        }
        backlog.submit(wanted, recorded != null || wanted.origin() != Origin.FOLDER);
        return true;
    }

    /** Says once that indexing waits; the next comparison tries again. */
    public void report(Exception failure) {
        String detail = Problem.of(failure).detail();
        if (!detail.equals(lastFailure)) {
            LOG.warn("Indexing waits: {}", detail);
            lastFailure = detail;
        }
    }
}
