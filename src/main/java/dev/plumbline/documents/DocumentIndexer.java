package dev.plumbline.documents;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.documents.sources.VisibilityRules;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.VisibilityHistory;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Changes the records and the index together. New chunks are indexed first, one transaction switches the version, and
 * the old chunks go last; a crash anywhere leaves the old version or the new one, and {@link #reconcile} tidies up.
 * Whoever decides on a change works {@link #exclusively} from looking at the records until the change is made or queued.
 */
@Component("indexer")
public class DocumentIndexer implements SmartInitializingSingleton {
    private final VisibilityHistory history;
    private final VisibilityRules rules;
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
            Instances instances,
            VisibilityRules rules,
            VisibilityHistory history) {
        this.history = history;
        this.rules = rules;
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
        try {
            index.requireIntact();
        } catch (Problem lost) {
            state.noteFailure(lost);
        }
        return state.isSuspect() || (instances.isShared() && chunks.revision() != reflected.get());
    }

    public void publish(Ingestion.Embedded embedded) {
        exclusively(() -> putOnRecord(embedded));
    }

    private void putOnRecord(Ingestion.Embedded embedded) {
        DocumentVersion wanted = embedded.wanted();
        DocumentRecord document = embedded.document();
        queue.requireWanted(wanted);
        // The tags and groups may have been changed while the document was being read.
        DocumentVersion latest = wanted.origin() == Origin.FOLDER
                ? wanted
                : uploads.find(wanted.path())
                        .map(UploadStore.Upload::wanted)
                        .filter(each -> each.version().equals(wanted.version()))
                        .orElseThrow(() -> new CancellationException("replaced or deleted through another instance"));
        Visibility visibility = rules.of(wanted.path(), wanted.origin(), latest.given(), document.ownTags())
                .orElseThrow(() -> new CancellationException("its source is not in the settings"));
        Optional<DocumentRecord> before = documents.find(wanted.path());
        // An upload that cannot be read is refused, so it must not destroy the good one that it was to replace.
        boolean replacesGood = before.filter(old -> old.failure() == null).isPresent();
        if (document.failure() != null
                && (wanted.origin() == Origin.UPLOAD || wanted.origin() == Origin.KAFKA)
                && replacesGood
                && uploads.revert(wanted)) {
            documents.note(wanted.path(), "a newer upload was refused: " + document.failure());
            return;
        }
        List<Chunk> current =
                embedded.chunks().stream().map(chunk -> chunk.with(visibility)).toList();
        changeIndex(() -> index.add(current));
        List<Chunk> old = chunksOf(before);
        DocumentRecord dated = before.filter(each -> each.size() == document.size() && readsTheSame(old, current))
                .map(each -> document.updatedAt(each.updatedAt()))
                .orElse(document);
        switchTo(wanted.path(), before, old, current, () -> {
            documents.put(dated.with(visibility));
            uploads.keepOnly(latest);
        });
    }

    /** An upgrade reads every document again. One that comes out the same has not been updated. */
    private static boolean readsTheSame(List<Chunk> old, List<Chunk> current) {
        Function<List<Chunk>, Set<Passage>> passages =
                some -> some.stream().map(Chunk::passage).collect(toSet());
        return !old.isEmpty() && passages.apply(old).equals(passages.apply(current));
    }

    /** Applies the given tags and groups to the version on record at once, even while the store is down. Call it exclusively. */
    void relabel(DocumentRecord document, Visibility given) {
        changedVisibility(document, given).ifPresent(visibility -> {
            List<Chunk> old = chunks.ofVersion(document.version());
            List<Chunk> current =
                    old.stream().map(chunk -> chunk.with(visibility)).toList();
            recordVisibility(document, visibility);
            follow(old, current, () -> index.add(current));
        });
    }

    /** Before any door opens, gives the documents the tags and groups of the present settings. The index follows when it is reconciled. */
    @Override
    public void afterSingletonsInstantiated() {
        exclusively(() -> {
            Map<String, Visibility> given = uploads.givenToOldest();
            for (DocumentRecord document : documents.all()) {
                changedVisibility(
                                document,
                                document.origin() == Origin.FOLDER
                                        ? Visibility.OPEN
                                        : given.getOrDefault(document.path(), document.visibility()))
                        .ifPresent(visibility -> recordVisibility(document, visibility));
            }
        });
    }

    private Optional<Visibility> changedVisibility(DocumentRecord document, Visibility given) {
        return rules.of(document.path(), document.origin(), given, document.ownTags())
                .filter(wanted -> !wanted.equals(document.visibility()));
    }

    private void recordVisibility(DocumentRecord document, Visibility visibility) {
        transaction.executeWithoutResult(status -> {
            chunks.setVisibility(document.path(), visibility);
            documents.put(document.with(visibility));
        });
    }

    /** Takes effect at once, even while the store is down or a version of the document is being indexed. */
    void remove(String path) {
        exclusively(() -> {
            queue.cancel(path);
            Optional<DocumentRecord> before = documents.find(path);
            switchTo(path, before, chunksOf(before), List.of(), () -> {
                documents.delete(path);
                uploads.delete(path);
                items.delete(path);
            });
        });
    }

    private List<Chunk> chunksOf(Optional<DocumentRecord> document) {
        return document.map(DocumentRecord::version).map(chunks::ofVersion).orElse(List.of());
    }

    private void switchTo(
            String path, Optional<DocumentRecord> before, List<Chunk> old, List<Chunk> current, Runnable recordIt) {
        transaction.executeWithoutResult(status -> {
            before.ifPresent(document -> history.retire(path, document.visibility()));
            chunks.replace(path, current);
            recordIt.run();
        });
        follow(
                old,
                current,
                () -> old.stream()
                        .limit(1)
                        .map(Chunk::stamp)
                        .filter(stamp -> current.isEmpty()
                                || !stamp.equals(current.get(0).stamp()))
                        .forEach(index::delete));
    }

    /** Brings what is derived into step with a change of the records. */
    private void follow(List<Chunk> old, List<Chunk> current, Runnable inTheIndex) {
        reflected.incrementAndGet();
        vocabularies.replace(old, current);
        try {
            if (!state.isSuspect()) {
                changeIndex(inTheIndex);
            }
        } catch (Problem leftForReconciling) {
            // Every hit is checked against the records, so what the index still holds cannot answer.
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
            state.beginRefill();
            index.open(camel);
            Map<String, Integer> indexed = new HashMap<>(index.stamps());
            List<ChunkStore.Stamped> recorded = chunks.stamps();
            Progress progress = new Progress(
                    "Filling the index from the records",
                    recorded.size(),
                    "documents",
                    LoggerFactory.getLogger(DocumentIndexer.class)::info);
            List<Chunk> absent = new ArrayList<>();
            recorded.forEach(each -> {
                if (!Objects.equals(each.chunks(), indexed.remove(each.stamp()))) {
                    absent.addAll(chunks.ofVersion(each.version()));
                }
                if (absent.size() >= 256) {
                    index.add(absent);
                    absent.clear();
                }
                progress.advance(1);
            });
            index.add(absent);
            state.endRefill();
            indexed.keySet().forEach(index::delete);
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
