package dev.plumbline.documents;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Json;
import dev.plumbline.db.Instances;
import dev.plumbline.db.WriteAheadLog;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.UploadStore;
import dev.plumbline.documents.sources.VisibilityRules;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.VisibilityHistory;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.index.tables.TableStore;
import dev.plumbline.privacy.AccessLog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Changes the records and the index together. New chunks are indexed first, one transaction switches the version, and
 * the old chunks go last; a crash anywhere leaves the old version or the new one, and {@link IndexUpkeep} tidies up.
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
    private final TableStore tables;
    private final IndexUpkeep upkeep;
    private final ChangeLog changes;
    private final Moves moves;
    private final IngestQueue queue;
    private final TransactionTemplate transaction;
    private final Instances instances;
    private final Outdated outdated;
    private final AccessLog log;
    private final WriteAheadLog writeAheadLog;

    DocumentIndexer(
            DocumentStore documents,
            UploadStore uploads,
            SourceItems items,
            ChunkStore chunks,
            TableStore tables,
            IndexUpkeep upkeep,
            ChangeLog changes,
            Moves moves,
            IngestQueue queue,
            TransactionTemplate transaction,
            Instances instances,
            VisibilityRules rules,
            VisibilityHistory history,
            Outdated outdated,
            AccessLog log,
            WriteAheadLog writeAheadLog) {
        this.writeAheadLog = writeAheadLog;
        this.log = log;
        this.outdated = outdated;
        this.history = history;
        this.rules = rules;
        this.instances = instances;
        this.documents = documents;
        this.uploads = uploads;
        this.items = items;
        this.chunks = chunks;
        this.tables = tables;
        this.upkeep = upkeep;
        this.changes = changes;
        this.moves = moves;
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
        Visibility given = wanted.origin() == Origin.FOLDER ? moves.given(wanted.path()) : latest.given();
        Visibility visibility = rules.of(wanted.path(), wanted.origin(), given, document.ownTags())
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
        upkeep.prepare(current);
        List<Chunk> old = chunksOf(before);

        switchTo(wanted.path(), before, old, current, () -> {
            before.ifPresent(replaced -> logChange(replaced, visibility));
            documents.put(document.with(visibility));
            uploads.keepOnly(latest);
            tables.add(wanted.path(), wanted.version(), embedded.tables());
        });
    }

    /** Applies the given tags and groups to the version on record at once, even while the store is down. Call it exclusively. */
    void relabel(DocumentRecord document, Visibility given) {
        relabel(document, given, () -> {});
    }

    void relabel(DocumentRecord document, Visibility given, Runnable alsoRecord) {
        changedVisibility(document, given)
                .ifPresentOrElse(
                        visibility -> {
                            List<Chunk> old = chunks.ofVersion(document.version());
                            List<Chunk> current = old.stream()
                                    .map(chunk -> chunk.with(visibility))
                                    .toList();
                            transaction.executeWithoutResult(status -> {
                                alsoRecord.run();
                                recordVisibility(document, visibility);
                            });
                            upkeep.follow(old, current, false);
                        },
                        () -> transaction.executeWithoutResult(status -> alsoRecord.run()));
    }

    /** Before any endpoint opens, gives the documents the tags and groups of the present settings. The index follows when it is reconciled. */
    @Override
    public void afterSingletonsInstantiated() {
        exclusively(() -> {
            Map<String, Visibility> given = uploads.givenToOldest();
            Map<String, Visibility> carried = moves.carried();
            for (DocumentRecord document : documents.all()) {
                changedVisibility(
                                document,
                                document.origin() == Origin.FOLDER
                                        ? carried.getOrDefault(document.path(), Visibility.OPEN)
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
            changes.record(document.path());
            chunks.setVisibility(document.path(), visibility);
            logChange(document, visibility);
            documents.put(document.with(visibility));
        });
    }

    private void logChange(DocumentRecord document, Visibility now) {
        if (!document.visibility().equals(now)) {
            log.add(
                    AccessLog.Kind.RIGHTS,
                    document.path(),
                    "from " + Json.write(document.visibility()) + " to " + Json.write(now));
        }
    }

    /** Takes effect at once, even while the store is down or a version of the document is being indexed. */
    void remove(String path) {
        takeOff(path, () -> {
            uploads.delete(path);
            items.delete(path);
            outdated.forget(path);
            log.add(AccessLog.Kind.DELETION, path, "document");
        });
        writeAheadLog.noteDeletion();
    }

    /** The same, but its bytes are kept, so that it can be indexed again. */
    void withdraw(String path) {
        takeOff(path, () -> {});
    }

    private void takeOff(String path, Runnable alsoRecord) {
        exclusively(() -> {
            queue.cancel(path);
            Optional<DocumentRecord> before = documents.find(path);
            switchTo(path, before, chunksOf(before), List.of(), () -> {
                documents.delete(path);
                alsoRecord.run();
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
            changes.record(path);
            chunks.replace(path, current);
            tables.delete(path);
            recordIt.run();
        });
        upkeep.follow(old, current, true);
    }
}
