package dev.plumbline.knowledge;

import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.Vocabulary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Changes the records and the index together. New chunks are indexed first, one transaction switches the version, and
 * the old chunks go last; a crash anywhere leaves the old version or the new one, and {@link #reconcile} tidies up.
 */
@Component("library")
public class Library {
    private final Documents documents;
    private final ChunkStore chunks;
    private final SearchIndex index;
    private final Vocabulary vocabulary;
    private final TransactionTemplate transaction;

    Library(
            Documents documents,
            ChunkStore chunks,
            SearchIndex index,
            Vocabulary vocabulary,
            TransactionTemplate transaction) {
        this.documents = documents;
        this.chunks = chunks;
        this.index = index;
        this.vocabulary = vocabulary;
        this.transaction = transaction;
    }

    public synchronized void publish(Ingestion.Embedded embedded) {
        index.add(embedded.chunks());
        switchTo(embedded.document().path(), embedded.document(), embedded.chunks());
    }

    public synchronized void remove(Change.Removal removal) {
        switchTo(removal.path(), null, List.of());
    }

    private void switchTo(String path, @Nullable DocumentRecord document, List<Chunk> current) {
        Optional<String> oldVersion = documents.find(path).map(DocumentRecord::version);
        List<Chunk> old = oldVersion.map(chunks::ofVersion).orElse(List.of());
        transaction.executeWithoutResult(status -> {
            chunks.replace(path, current);
            if (document == null) {
                documents.delete(path);
            } else {
                documents.put(document);
            }
        });
        vocabulary.replace(old, current);
        oldVersion
                .filter(version -> document == null || !version.equals(document.version()))
                .ifPresent(index::deleteVersion);
    }

    /** Makes the index hold exactly the chunks on record. Nothing is embedded: the vectors are on record too. */
    public synchronized void reconcile() {
        Map<String, Integer> indexed = new HashMap<>(index.versions());
        chunks.versions().forEach((version, count) -> {
            if (!count.equals(indexed.remove(version))) {
                index.add(chunks.ofVersion(version));
            }
        });
        indexed.keySet().forEach(index::deleteVersion);
        index.settle();
    }
}
