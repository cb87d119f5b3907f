package dev.plumbline.documents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.formats.Readers;
import dev.plumbline.documents.formats.outline.Chunker;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.Unreadable;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Passage;
import dev.plumbline.text.TableText;
import dev.plumbline.text.Tags;
import dev.plumbline.text.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.StringUtils;

/** The steps of the ingest route that turn a file into chunks. */
@Component("ingestion")
public class Ingestion {
    private static final Logger LOG = LoggerFactory.getLogger(Ingestion.class);
    private static final int BATCH = 32;
    private static final int LONGEST_TOKEN = 20;

    /** A document cut into passages, or with the reason why it has none. */
    public record Cut(
            DocumentVersion wanted, DocumentRecord document, List<Passage> passages, List<TableText> tables) {}

    /** A document ready to be put on record, which settles its tags and groups. */
    public record Embedded(
            DocumentVersion wanted, DocumentRecord document, List<Chunk> chunks, List<TableText> tables) {}

    private final Readers readers;
    private final Embedder embedder;
    private final SourceItems items;
    private final ChunkStore store;
    private final IngestQueue queue;
    private final TransactionTemplate transaction;
    private final CorpusSettings settings;

    Ingestion(
            Readers readers,
            Embedder embedder,
            SourceItems items,
            ChunkStore store,
            IngestQueue queue,
            TransactionTemplate transaction,
            CorpusSettings settings) {
        this.readers = readers;
        this.embedder = embedder;
        this.items = items;
        this.store = store;
        this.queue = queue;
        this.transaction = transaction;
        this.settings = settings;
    }

    public Cut read(DocumentVersion wanted) {
        List<String> tags = new ArrayList<>();
        if (wanted.origin() != Origin.URL && wanted.origin() != Origin.SETTINGS) {
            List<String> names = List.of(wanted.path().split("/", -1));
            tags.addAll(names.subList(0, names.size() - 1));
        }
        int size = 0;
        String hash = "";
        try {
            byte[] bytes = wanted.content().read();
            size = bytes.length;
            hash = Hashes.of(bytes);
            Outline outline = readers.read(
                    wanted.path(), wanted.contentType(), requireNonNullElse(items.urlOf(wanted.path()), ""), bytes);
            tags.addAll(outline.tags());
            Chunker.Cut cut = cut(wanted.path(), outline);
            List<Passage> passages = cut.passages();
            if (passages.isEmpty()) {
                throw new Unreadable("the file holds no text"
                        + (outline.remarks().isEmpty() ? "" : ": " + String.join("; ", outline.remarks())));
            }
            return new Cut(
                    wanted, record(wanted, tags, size, hash, passages.size(), null, outline), passages, cut.tables());
        } catch (Unreadable e) {
            String reason = e.getMessage();
            LOG.warn("Cannot read {}: {}", wanted.path(), reason);
            return new Cut(wanted, record(wanted, tags, size, hash, 0, reason, null), List.of(), List.of());
        }
    }

    private Chunker.Cut cut(String path, Outline outline) throws Unreadable {
        // The chunker asks about the same text several times. To the tokenizer an endless word is a single token.
        Map<String, Integer> counted = new HashMap<>();
        try {
            return Chunker.cut(
                    path,
                    outline,
                    Math.min(settings.chunkTokens(), embedder.window()),
                    text -> counted.computeIfAbsent(
                            text, each -> Math.max(tokens(each), each.length() / LONGEST_TOKEN)));
        } catch (RuntimeException | StackOverflowError e) {
            throw new Unreadable("the file could not be cut into passages (" + Problem.rootMessage(e) + ")");
        }
    }

    /** An embedder cuts a language that it cannot read into letters. Such text is found by its words, so its chunks need not fit. */
    private int tokens(String text) {
        return embedder.reads(text) ? embedder.countTokens(text) : Words.count(text) * 4 / 3;
    }

    private static DocumentRecord record(
            DocumentVersion wanted,
            List<String> tags,
            int size,
            String hash,
            int chunks,
            @Nullable String failure,
            @Nullable Outline outline) {
        return new DocumentRecord(
                wanted.path(),
                wanted.origin(),
                wanted.version(),
                Tags.normalize(tags),
                wanted.given(),
                size,
                chunks,
                failure == null ? null : storable(failure, 2000),
                outline == null || outline.remarks().isEmpty()
                        ? null
                        : storable(String.join("; ", outline.remarks()), 2000),
                Instant.now(),
                Optional.ofNullable(outline)
                        .map(Outline::shownTitle)
                        .map(title -> storable(title, 300))
                        .orElse(null),
                Optional.ofNullable(outline)
                        .map(Outline::date)
                        .map(LocalDate::toString)
                        .orElse(null),
                hash);
    }

    /** PostgreSQL stores no null character. */
    private static String storable(String text, int longest) {
        return StringUtils.truncate(text.replace('\0', ' '), longest);
    }

    /** Embeds only what has no vector on record. A long document's vectors are kept as they come, to outlast a crash. */
    public Embedded embed(Cut cut) {
        DocumentVersion wanted = cut.wanted();
        List<String> texts =
                cut.passages().stream().map(Passage::titled).distinct().toList();
        Map<String, float[]> vectors = new HashMap<>();
        texts.forEach(text -> store.knownVector(text).ifPresent(vector -> vectors.put(text, vector)));
        List<String> fresh =
                texts.stream().filter(text -> !vectors.containsKey(text)).toList();
        for (List<String> batch : Lists.partition(fresh, BATCH)) {
            queue.requireWanted(wanted);
            Iterator<float[]> computed = embedder.embed(batch, Priority.INDEX).iterator();
            batch.forEach(text -> vectors.put(text, computed.next()));
            if (fresh.size() > BATCH) {
                transaction.executeWithoutResult(
                        status -> batch.forEach(text -> store.keepVector(text, requireNonNull(vectors.get(text)))));
                queue.advance(wanted, (double) batch.size() / fresh.size());
            }
        }
        List<Chunk> chunks = new ArrayList<>();
        for (Passage passage : cut.passages()) {
            chunks.add(Chunk.of(
                    wanted.version(),
                    chunks.size(),
                    passage,
                    wanted.given(),
                    requireNonNull(vectors.get(passage.titled()))));
        }
        return new Embedded(wanted, cut.document(), chunks, cut.tables());
    }
}
