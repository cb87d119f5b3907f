package dev.plumbline.documents;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Groups;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.documents.sources.UploadStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    private final IndexUpkeep upkeep;
    private final Moves moves;
    private final Sources sources;
    private final CorpusMonitor monitor;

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
            Instances instances,
            IndexUpkeep upkeep,
            Moves moves,
            Sources sources,
            CorpusMonitor monitor) {
        this.folder = folder;
        this.uploads = uploads;
        this.documents = documents;
        this.indexer = indexer;
        this.queue = queue;
        this.instances = instances;
        this.upkeep = upkeep;
        this.moves = moves;
        this.sources = sources;
        this.monitor = monitor;
    }

    /** Removes at once, so that a deletion never waits behind an import, and queues the rest. */
    public void compare() {
        compareAndDelete(outage -> false);
    }

    /** The same, but files within the path that are out of reach are taken to be deleted. Returns how many there were. */
    public int deleteMissing(String within) {
        return compareAndDelete(outage -> outage.isWithin(within));
    }

    /** For a corpus folder that the records did not come from: an empty one is no outage, unless other instances serve them. */
    void compareWithAnotherFolder() {
        boolean alone = instances.others(ABSENCE).isEmpty();
        compareAndDelete(outage -> alone);
    }

    private synchronized int compareAndDelete(Predicate<Missing> isDeleted) {
        CorpusFolder.Listing listing = folder.list();
        int deleted = indexer.decide(() -> {
            Map<String, DocumentRecord> recorded =
                    documents.all().stream().collect(toMap(DocumentRecord::path, document -> document));
            Map<String, DocumentRecord> ofFolder = recorded.values().stream()
                    .filter(document -> document.origin() == Origin.FOLDER)
                    .collect(toMap(DocumentRecord::path, document -> document));
            Map<String, DocumentVersion> wanted = new TreeMap<>();
            uploads.all().forEach(upload -> wanted.put(upload.wanted().path(), upload.wanted()));
            wanted.putAll(listing.files()); // a file in the folder hides an upload of the same path
            noteMoves(listing, ofFolder);

            Map<Missing, List<String>> missing = outOfReach(listing, ofFolder.values());
            monitor.note(
                    missing.keySet().stream().filter(isDeleted.negate()).toList(), ofFolder.values(), wanted.keySet());
            List<String> pruned = missing.entrySet().stream()
                    .filter(each -> isDeleted.test(each.getKey()))
                    .flatMap(each -> each.getValue().stream())
                    .toList();
            pruned.forEach(indexer::withdraw); // an upload that the file hid stays

            // Neither these nor the documents of a source that this instance does not know are its to change.
            Set<String> leftAlone = Stream.concat(
                            missing.values().stream().flatMap(List::stream),
                            wanted.values().stream()
                                    .filter(each -> each.origin() == Origin.SOURCE
                                            && sources.ownerOf(each.path()).isEmpty())
                                    .map(DocumentVersion::path))
                    .collect(toSet());
            recorded.keySet().removeAll(leftAlone);
            wanted.keySet().removeAll(leftAlone);
            apply(wanted, recorded);
            agreed.keySet().removeIf(path -> !wanted.containsKey(path) && !leftAlone.contains(path));
            return pruned.size();
        });
        failures.clear();
        return deleted;
    }

    private void apply(Map<String, DocumentVersion> wanted, Map<String, DocumentRecord> recorded) {
        boolean alone = instances.others(ABSENCE).isEmpty();
        queue.waiting().stream()
                .map(DocumentVersion::path)
                .filter(path -> !wanted.containsKey(path))
                .forEach(queue::cancel);
        List<String> gone = recorded.keySet().stream()
                .filter(path -> !wanted.containsKey(path) && (alone || agreed.containsKey(path)))
                .toList();
        gone.forEach(indexer::remove);
        int changed = (int) wanted.values().stream()
                .filter(each -> alone || !each.version().equals(agreed.get(each.path())) || isStranded(each, recorded))
                .filter(each -> queueIfChanged(each, recorded.get(each.path())))
                .count();
        if (!reported || !gone.isEmpty() || (changed > 0 && !unsettled)) {
            LOG.info("{} documents: {} new or changed, {} removed", wanted.size(), changed, gone.size());
        }
        reported = true;
        if (unsettled && changed == 0) {
            upkeep.settle();
        }
        unsettled = changed > 0 || !gone.isEmpty();
    }

    /** Settles who may read each new or changed file, before any is queued. A version on record is only ever narrowed. */
    private void noteMoves(CorpusFolder.Listing listing, Map<String, DocumentRecord> indexed) {
        List<String> changed = listing.files().values().stream()
                .filter(file -> !file.version().equals(agreed.get(file.path())))
                .map(DocumentVersion::path)
                .toList();
        if (!changed.isEmpty() || !listing.files().keySet().containsAll(indexed.keySet())) {
            moves.note(listing, changed, indexed).forEach((path, carried) -> {
                DocumentRecord old = indexed.get(path);
                if (old != null) {
                    List<String> left = Groups.common(old.visibility().groups(), carried);
                    indexer.relabel(old, new Visibility(List.of(), left));
                }
            });
        }
    }

    /** The folder's documents that must not be taken for deleted or unreadable, by the outage that hides their files. */
    private static Map<Missing, List<String>> outOfReach(
            CorpusFolder.Listing listing, Collection<DocumentRecord> indexed) {
        Map<String, List<String>> byOutage = new TreeMap<>();
        indexed.stream()
                .filter(document -> !listing.hashes().containsKey(document.path()))
                .filter(document ->
                        document.failure() == null || !listing.files().containsKey(document.path()))
                .forEach(document -> listing.outageAround(document.path())
                        .ifPresent(outage -> byOutage.computeIfAbsent(outage, first -> new ArrayList<>())
                                .add(document.path())));
        Map<Missing, List<String>> missing = new LinkedHashMap<>();
        byOutage.forEach((outage, paths) -> missing.put(
                new Missing(
                        outage.isEmpty() ? "/" : outage,
                        paths.size(),
                        requireNonNull(listing.outOfReach().get(outage))),
                paths));
        return missing;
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
