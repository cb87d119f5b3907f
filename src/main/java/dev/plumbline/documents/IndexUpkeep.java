package dev.plumbline.documents;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.db.Instances;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.Vocabularies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.camel.CamelContext;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Keeps what is derived from the records, the index and this instance's vocabularies, in step with them. */
@Component("indexUpkeep")
public class IndexUpkeep {
    private static final long NEVER = -1;

    private final ChunkStore chunks;
    private final SearchIndex index;
    private final IndexState state;
    private final Vocabularies vocabularies;
    private final ChangeLog changes;
    private final Instances instances;

    /** The revision of the records that the index and the vocabularies reflect. */
    private volatile long reflected = NEVER;

    IndexUpkeep(
            ChunkStore chunks,
            SearchIndex index,
            IndexState state,
            Vocabularies vocabularies,
            ChangeLog changes,
            Instances instances) {
        this.chunks = chunks;
        this.index = index;
        this.state = state;
        this.vocabularies = vocabularies;
        this.changes = changes;
        this.instances = instances;
    }

    /** True when the store has failed, or another instance has changed the documents. */
    public boolean isBehind() {
        try {
            index.requireIntact();
        } catch (Problem lost) {
            state.noteFailure(lost);
        }
        return state.isSuspect() || (instances.isShared() && changes.revision() != reflected);
    }

    /** Follows the logged changes where it can, and else compares all chunks. Nothing is embedded: the vectors are on record too. */
    public void reconcile(CamelContext camel) {
        instances.exclusively(() -> {
            if (reflected == NEVER || state.isSuspect() || !followLog()) {
                long revision = changes.revision();
                fillIndex(camel);
                vocabularies.load();
                reflected = revision;
                state.trust();
            }
            return true;
        });
    }

    boolean reflects(long revision) {
        return reflected == revision && !state.isSuspect();
    }

    /** Indexes chunks before they go on record. */
    void prepare(List<Chunk> coming) {
        changeIndex(() -> index.add(coming));
    }

    /** Follows the change that this instance has just recorded. Call it exclusively. */
    void follow(List<Chunk> old, List<Chunk> current, boolean isPrepared) {
        if (reflected == NEVER) {
            return;
        }
        long revision = changes.revision();
        if (revision == reflected + 1) {
            replace(old, current, isPrepared);
            reflected = revision;
        } else {
            followLog();
        }
    }

    /** False if the log does not have all the changes that are still to be followed. */
    private boolean followLog() {
        long revision = changes.revision();
        Optional<Map<String, Long>> changed = changes.since(reflected);
        if (changed.isPresent()) {
            reflected = NEVER; // a failure half way leaves counts that only a whole comparison can mend
            changed.get()
                    .forEach((path, first) -> replace(changes.before(path, first), chunks.ofDocument(path), false));
            reflected = revision;
        }
        return changed.isPresent();
    }

    private void replace(List<Chunk> old, List<Chunk> current, boolean isPrepared) {
        vocabularies.replace(old, current);
        if (state.isSuspect()) {
            return;
        }
        try {
            changeIndex(() -> {
                if (!isPrepared) {
                    index.add(current);
                }
                if (!old.isEmpty()
                        && (current.isEmpty()
                                || !old.get(0).stamp().equals(current.get(0).stamp()))) {
                    index.delete(old.get(0).stamp());
                }
            });
        } catch (Problem leftForReconciling) {
            // Every hit is checked against the records, so what the index still holds cannot answer.
        }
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
                    LoggerFactory.getLogger(IndexUpkeep.class)::info);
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
