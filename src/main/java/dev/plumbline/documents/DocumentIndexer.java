package dev.plumbline.documents;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Changes the records and the index together. New chunks are indexed first, one transaction switches the version, and
 * the old chunks go last; a crash anywhere leaves the old version or the new one, and {@link #reconcile} tidies up.
 * Whoever decides on a change works {@link #exclusively} from looking at the records until the change is made or queued.
 */
@Component("indexer")
public class DocumentIndexer {
    private final DocumentStore documents;
    private final UploadStore uploads;
    private final SourceItems items;
    private final ChunkStore chunks;
    private final SearchIndex index;
    private final IndexState state;
    private final Vocabularies vocabularies;
    private final IngestQueue queue;
    private final TransactionTemplate transaction;
    private final Instances instances;

    /** The revision of the records that this instance's index and vocabulary reflect. */
    private final AtomicLong reflected = new AtomicLong(-1);

    DocumentIndexer(
            DocumentStore documents,
            UploadStore uploads,
            SourceItems items,
            ChunkStore chunks,
            SearchIndex index,
            IndexState state,
            Vocabularies vocabularies,
            IngestQueue queue,
            TransactionTemplate transaction,
            Instances instances) {
        this.instances = instances;
        this.documents = documents;
        this.uploads = uploads;
        this.items = items;
        this.chunks = chunks;
        this.index = index;
        this.state = state;
        this.vocabularies = vocabularies;
        this.queue = queue;
        this.transaction = transaction;
    }

    /** While no other thread, of this instance or another, changes the documents. */
    void exclusively(Runnable work) {
        instances.exclusively(() -> {
            work.run();
            return true;
        });
    }

    <T> T decide(Supplier<T> work) {
        return instances.exclusively(work);
    }

    /** True when the store has failed, or another instance has changed the documents. */
    public boolean isBehind() {
        return state.isSuspect() || (instances.isShared() && chunks.revision() != reflected.get());
    }

    public void publish(Ingestion.Embedded embedded) {
        exclusively(() -> putOnRecord(embedded));
    }

    private void putOnRecord(Ingestion.Embedded embedded) {
        DocumentVersion wanted = embedded.wanted();
        DocumentRecord document = embedded.document();
        queue.requireWanted(wanted);
        if (wanted.origin() != Origin.FOLDER
                && uploads.find(wanted.path())
                        .filter(latest -> latest.wanted().version().equals(wanted.version()))
                        .isEmpty()) {
            throw new CancellationException("replaced or deleted through another instance");
        }
        // An upload that cannot be read is refused, so it must not destroy the good one that it was to replace.
        boolean replacesGood = documents
                .find(wanted.path())
                .filter(old -> old.failure() == null)
                .isPresent();
        if (document.failure() != null
                && (wanted.origin() == Origin.UPLOAD || wanted.origin() == Origin.KAFKA)
                && replacesGood
                && uploads.revert(wanted)) {
            documents.note(wanted.path(), "a newer upload was refused: " + document.failure());
            return;
        }
        changeIndex(() -> index.add(embedded.chunks()));
        DocumentRecord dated = documents
                .find(wanted.path())
                .filter(old -> readsTheSame(old, embedded))
                .map(old -> document.updatedAt(old.updatedAt()))
                .orElse(document);
        switchTo(wanted.path(), wanted.version(), embedded.chunks(), () -> {
            documents.put(dated);
            uploads.keepOnly(wanted);
        });
    }

    /** An upgrade reads every document again. One that comes out the same has not been updated. */
    private boolean readsTheSame(DocumentRecord old, Ingestion.Embedded embedded) {
        Function<List<Chunk>, Set<Passage>> passages =
                some -> some.stream().map(Chunk::passage).collect(toSet());
        return old.chunks() > 0
                && old.size() == embedded.document().size()
                && old.tags().equals(embedded.document().tags())
                && passages.apply(chunks.ofVersion(old.version())).equals(passages.apply(embedded.chunks()));
    }

    /** Takes effect at once, even while the store is down or a version of the document is being indexed. */
    void remove(String path) {
        exclusively(() -> {
            queue.cancel(path);
            switchTo(path, "", List.of(), () -> {
                documents.delete(path);
                uploads.delete(path);
                items.delete(path);
            });
        });
    }

    private void switchTo(String path, String version, List<Chunk> current, Runnable recordIt) {
        Optional<String> oldVersion = documents.find(path).map(DocumentRecord::version);
        List<Chunk> old = oldVersion.map(chunks::ofVersion).orElse(List.of());
        transaction.executeWithoutResult(status -> {
            chunks.replace(path, current);
            recordIt.run();
        });
        reflected.incrementAndGet();
        vocabularies.replace(old, current);
        try {
            oldVersion
                    .filter(each -> !each.equals(version) && !state.isSuspect())
                    .ifPresent(each -> changeIndex(() -> index.deleteVersion(each)));
        } catch (Problem leftForReconciling) {
            // The old chunks are off the record, so they cannot answer.
        }
    }

    /** Makes the index hold exactly the chunks on record. Nothing is embedded: the vectors are on record too. */
    public void reconcile(CamelContext camel) {
        exclusively(() -> {
            long revision = chunks.revision();
            fillIndex(camel);
            vocabularies.load();
            reflected.set(revision);
            state.trust();
        });
    }

    private void fillIndex(CamelContext camel) {
        changeIndex(() -> {
            index.open(camel);
            Map<String, Integer> indexed = new HashMap<>(index.versions());
            Map<String, Integer> recorded = chunks.versions();
            Progress progress = new Progress(
                    "Filling the index from the records",
                    recorded.size(),
                    "documents",
                    LoggerFactory.getLogger(DocumentIndexer.class)::info);
            List<Chunk> absent = new ArrayList<>();
            recorded.forEach((version, count) -> {
                if (!count.equals(indexed.remove(version))) {
                    absent.addAll(chunks.ofVersion(version));
                }
                if (absent.size() >= 256) {
                    index.add(absent);
                    absent.clear();
                }
                progress.advance(1);
            });
            index.add(absent);
            indexed.keySet().forEach(index::deleteVersion);
        });
    }

    /** For when nothing is left to index. Call it exclusively. */
    void settle() {
        changeIndex(index::settle);
        chunks.dropSpareVectors();
    }

    private void changeIndex(Runnable change) {
        try {
            change.run();
        } catch (RuntimeException failure) {
            // Lucene reports a writer that a failed write has closed as a wrong state.
            Problem problem = failure instanceof IllegalStateException
                    ? new Problem(
                            Problem.Kind.UNAVAILABLE,
                            "The index cannot be written: " + Problem.rootMessage(failure),
                            failure)
                    : Problem.of(failure);
            state.noteFailure(problem);
            throw problem;
        }
    }
}
