package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Progress;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Tags;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The chunks of every document's current version. A chunk that is not here never answers, whatever the index holds. */
@Component
public class ChunkStore {
    private static final String CHUNKS = "SELECT * FROM chunks JOIN vectors USING (content_hash) WHERE ";
    private static final Duration SPARE_VECTORS_KEPT = Duration.ofDays(7);

    private static final int RENEWED_AT_ONCE = 32;

    private final JdbcClient jdbc;

    private final Embedder embedder;

    public ChunkStore(JdbcClient jdbc, Embedder embedder) {
        this.embedder = embedder;
        this.jdbc = jdbc;
    }

    /** Replaces a document's chunks. Call it in the transaction that changes the document's version. */
    public void replace(String source, List<Chunk> chunks) {
        jdbc.sql(
                        "UPDATE vectors SET used_at = ? WHERE content_hash IN (SELECT content_hash FROM chunks WHERE source = ?)")
                .params(System.currentTimeMillis(), source)
                .update();
        jdbc.sql("UPDATE installation SET revision = revision + 1").update();
        jdbc.sql("DELETE FROM chunks WHERE source = ?").param(source).update();
        for (Chunk chunk : chunks) {
            Passage passage = chunk.passage();
            keepVector(passage.titled(), chunk.vector());
            jdbc.sql(
                            "INSERT INTO chunks (id, version, source, title, page, tags, content_hash, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            chunk.id(),
                            chunk.version(),
                            source,
                            passage.title(),
                            passage.page(),
                            Json.write(chunk.tags()),
                            contentHash(passage.titled()),
                            passage.text())
                    .update();
        }
    }

    /** Rises by one with each replacement, whichever instance makes it. */
    public long revision() {
        return jdbc.sql("SELECT revision FROM installation").query(Long.class).single();
    }

    public void keepVector(String text, float[] vector) {

        jdbc.sql("INSERT INTO vectors (content_hash, used_at, vector) VALUES (?, ?, ?) ON CONFLICT DO NOTHING")
                .params(contentHash(text), System.currentTimeMillis(), Vectors.bytes(vector))
                .update();
    }

    public Optional<float[]> knownVector(String text) {
        return jdbc.sql("SELECT vector FROM vectors WHERE content_hash = ?")
                .param(contentHash(text))
                .query((row, number) -> vector(row))
                .optional();
    }

    public void dropSpareVectors() {
        jdbc.sql("DELETE FROM vectors WHERE used_at < ? AND content_hash NOT IN (SELECT content_hash FROM chunks)")
                .param(System.currentTimeMillis() - SPARE_VECTORS_KEPT.toMillis())
                .update();
    }

    /**
     * Gives every chunk that another embedder embedded a vector from the present one. It works from the chunks' text, so a
     * document whose file is out of reach stays searchable, and an interrupted run goes on where it stopped.
     */
    public void renewVectors() {
        List<String> stale = new ArrayList<>();
        jdbc.sql("SELECT * FROM chunks").query(row -> {
            if (!contentHash(passage(row).titled()).equals(row.getString("content_hash"))) {
                stale.add(row.getString("id"));
            }
        });
        Progress done =
                new Progress("Embedding anew", stale.size(), "chunks", LoggerFactory.getLogger(ChunkStore.class)::info);
        for (int from = 0; from < stale.size(); from += RENEWED_AT_ONCE) {
            List<Chunk> batch = find(stale.subList(from, Math.min(from + RENEWED_AT_ONCE, stale.size())));
            List<String> fresh = batch.stream()
                    .map(chunk -> chunk.passage().titled())
                    .filter(text -> knownVector(text).isEmpty())
                    .toList();
            Iterator<float[]> vectors = embedder.embed(fresh, Priority.INDEX).iterator();
            fresh.forEach(text -> keepVector(text, vectors.next()));
            batch.forEach(chunk -> jdbc.sql("UPDATE chunks SET content_hash = ? WHERE id = ?")
                    .params(contentHash(chunk.passage().titled()), chunk.id())
                    .update());
            done.advance(batch.size());
        }
    }

    /** The chunks that exist among the ids, in the order of the ids. */
    public List<Chunk> find(List<String> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc.sql(CHUNKS + "id IN (:ids)").param("ids", ids).query(ChunkStore::chunk).list().stream()
                .sorted(Comparator.comparingInt(chunk -> ids.indexOf(chunk.id())))
                .toList();
    }

    public List<Chunk> ofVersion(String version) {
        return jdbc.sql(CHUNKS + "version = ?")
                .param(version)
                .query(ChunkStore::chunk)
                .list();
    }

    /** The passages of a version in the order of the document; none once it is replaced. */
    List<Passage> inOrder(String version) {
        Map<String, Passage> byId = new HashMap<>();
        jdbc.sql("SELECT id, source, title, page, text FROM chunks WHERE version = ?")
                .param(version)
                .query(row -> {
                    byId.put(row.getString("id"), passage(row));
                });
        return IntStream.range(0, byId.size())
                .mapToObj(i -> byId.get(Chunk.id(version, i)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** True until the version is replaced or deleted. */
    public boolean isCurrent(String version) {
        return jdbc.sql("SELECT 1 FROM chunks WHERE version = ? LIMIT 1")
                .param(version)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    boolean isEmpty() {
        return jdbc.sql("SELECT 1 FROM chunks LIMIT 1")
                .query(Integer.class)
                .optional()
                .isEmpty();
    }

    /** The number of chunks of each version. */
    public Map<String, Integer> versions() {
        Map<String, Integer> counts = new HashMap<>();
        jdbc.sql("SELECT version, count(*) FROM chunks GROUP BY version").query(row -> {
            counts.put(row.getString(1), row.getInt(2));
        });
        return counts;
    }

    /** A title from each of some documents within the scope. */
    public List<String> someTitles(Scope scope, int most) {
        return jdbc
                .sql(
                        "SELECT max(title), tags FROM (SELECT source, title, tags FROM chunks LIMIT 5000) sample GROUP BY source, tags ORDER BY count(*) DESC, source")
                .query((row, number) -> Map.entry(row.getString(1), Tags.read(row.getString(2))))
                .list()
                .stream()
                .filter(each -> scope.admits(each.getValue()))
                .map(Map.Entry::getKey)
                .distinct()
                .limit(most)
                .toList();
    }

    public String installation() {
        return jdbc.sql("SELECT id FROM installation").query(String.class).single();
    }

    /** Hands over each chunk's text, under its title, with its tags. */
    void forEachText(BiConsumer<String, List<String>> action) {
        jdbc.sql("SELECT source, title, page, text, tags FROM chunks").query(row -> {
            action.accept(DocumentText.named(passage(row)).titled(), Tags.read(row.getString("tags")));
        });
    }

    private String contentHash(String text) {
        return Hashes.ofParts(embedder.name(), text);
    }

    private static Passage passage(ResultSet row) throws SQLException {
        Integer page = row.getObject("page") == null ? null : row.getInt("page");
        return new Passage(row.getString("source"), row.getString("title"), page, row.getString("text"));
    }

    private static Chunk chunk(ResultSet row, int number) throws SQLException {
        return new Chunk(
                row.getString("id"),
                row.getString("version"),
                passage(row),
                Tags.read(row.getString("tags")),
                vector(row));
    }

    private static float[] vector(ResultSet row) throws SQLException {
        return Vectors.read(row.getBytes("vector"));
    }
}
