package dev.plumbline.knowledge;

import static java.util.Objects.requireNonNull;

import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Tags;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The steps of the ingest route that turn a file into chunks. */
@Component("ingestion")
public class Ingestion {
    private static final Logger LOG = LoggerFactory.getLogger(Ingestion.class);
    private static final int BATCH = 32;

    /** A document cut into passages, or with the reason why it has none. */
    public record Cut(
            Change.Addition change,
            List<String> tags,
            List<Passage> passages,
            @Nullable String failure) {}

    /** A document ready to be put on record. */
    public record Embedded(DocumentRecord document, List<Chunk> chunks) {}

    private final Readers readers;
    private final Embedder embedder;
    private final ChunkStore store;
    private final CorpusSettings settings;

    Ingestion(Readers readers, Embedder embedder, ChunkStore store, CorpusSettings settings) {
        this.readers = readers;
        this.embedder = embedder;
        this.store = store;
        this.settings = settings;
    }

    public Cut read(Change.Addition change) {
        List<String> tags = new ArrayList<>(List.of(change.path().split("/")));
        tags.remove(tags.size() - 1);
        try {
            if (change.size() > settings.maxFileSize().toBytes()) {
                throw new Unreadable("larger than plumbline.corpus.max-file-size ("
                        + settings.maxFileSize().toBytes() + " bytes)");
            }
            Outline outline = readers.read(change.path(), Files.readAllBytes(change.file()));
            tags.addAll(outline.tags());
            List<Passage> passages = Chunker.cut(change.path(), outline, settings.chunkTokens(), embedder::countTokens);
            if (passages.isEmpty()) {
                throw new Unreadable("the file holds no text");
            }
            return new Cut(change, Tags.normalize(tags), passages, null);
        } catch (Unreadable | IOException | StackOverflowError e) {
            String reason = e instanceof Unreadable ? e.getMessage() : "the file cannot be read: " + e;
            LOG.warn("Skipped {}: {}", change.path(), reason);
            return new Cut(change, Tags.normalize(tags), List.of(), reason);
        }
    }

    /** Embeds only the passages that no document on record already has. */
    public Embedded embed(Cut cut) {
        Change.Addition change = cut.change();
        Map<String, float[]> vectors = new HashMap<>();
        cut.passages()
                .forEach(passage ->
                        store.knownVector(passage).ifPresent(vector -> vectors.put(passage.titled(), vector)));
        List<String> fresh = cut.passages().stream()
                .map(Passage::titled)
                .filter(text -> !vectors.containsKey(text))
                .distinct()
                .toList();
        for (int from = 0; from < fresh.size(); from += BATCH) {
            List<String> batch = fresh.subList(from, Math.min(from + BATCH, fresh.size()));
            Iterator<float[]> computed = embedder.embed(batch, Priority.INDEX).iterator();
            batch.forEach(text -> vectors.put(text, computed.next()));
            change.progress().advance((double) batch.size() / fresh.size());
        }
        change.progress().advance(fresh.isEmpty() ? 1 : 0);
        List<Chunk> chunks = new ArrayList<>();
        for (Passage passage : cut.passages()) {
            chunks.add(Chunk.of(
                    change.version(),
                    chunks.size(),
                    passage,
                    cut.tags(),
                    requireNonNull(vectors.get(passage.titled()))));
        }
        return new Embedded(
                new DocumentRecord(
                        change.path(),
                        "folder",
                        change.version(),
                        cut.tags(),
                        change.size(),
                        chunks.size(),
                        cut.failure(),
                        Instant.now()),
                chunks);
    }
}
