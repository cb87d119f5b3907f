package dev.plumbline.index;

import com.google.common.collect.Lists;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Passage;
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
    private final Outdated outdated;
    private volatile int dimensions;

    public ChunkStore(JdbcClient jdbc, Embedder embedder, Outdated outdated) {
        this.outdated = outdated;
        this.embedder = embedder;
        this.jdbc = jdbc;
    }

    /** Replaces a document's chunks. Call it in the transaction that changes the document's version. */
    public void replace(String source, List<Chunk> chunks) {
        jdbc.sql(
                        "UPDATE vectors SET used_at = ? WHERE content_hash IN (SELECT content_hash FROM chunks WHERE source = ?)")
                .params(System.currentTimeMillis(), source)
                .update();
        jdbc.sql("DELETE FROM chunks WHERE source = ?").param(source).update();
        for (Chunk chunk : chunks) {
            Passage passage = chunk.passage();
            keepVector(passage.titled(), chunk.vector());
            jdbc.sql(
                            "INSERT INTO chunks (id, version, source, title, page, tags, group_names, rule_id, content_hash, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            chunk.id(),
                            chunk.version(),
                            source,
                            passage.title(),
                            passage.page(),
                            Json.write(chunk.visibility().tags()),
                            Json.write(chunk.visibility().groups()),
                            chunk.visibility().rule(),
                            contentHash(passage.titled()),
                            passage.text())
                    .update();
        }
    }

    /** Call it in the transaction that changes the document's tags or groups. */
    public void setVisibility(String source, Visibility visibility) {
        jdbc.sql("UPDATE chunks SET tags = ?, group_names = ?, rule_id = ? WHERE source = ?")
                .params(Json.write(visibility.tags()), Json.write(visibility.groups()), visibility.rule(), source)
                .update();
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
        for (List<String> ids : Lists.partition(stale, RENEWED_AT_ONCE)) {
            List<Chunk> batch = asStored(ids);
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

    /** The chunks among the ids that are on record and within the scope, in the order of the ids, less what is outdated. */
    public List<Chunk> find(List<String> ids, Scope scope) {
        Outdated.Marks marks = outdated.current();
        return asStored(ids).stream()
                .filter(chunk -> scope.admits(chunk.visibility()))
                .map(chunk -> new Chunk(
                        chunk.id(),
                        chunk.version(),
                        marks.applyTo(chunk.passage()),
                        chunk.visibility(),
                        chunk.vector()))
                .filter(chunk -> !chunk.passage().text().isBlank())
                .toList();
    }

    /** The passages of a document that still answer, in its order. */
    public List<Passage> inForce(String source) {
        return versionOf(source, Scope.EVERYTHING).stream()
                .flatMap(version -> inOrder(version, outdated.lastRead()).stream())
                .filter(passage -> !passage.text().isBlank())
                .toList();
    }

    private List<Chunk> asStored(List<String> ids) {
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

    public List<Chunk> ofDocument(String source) {
        return jdbc.sql(CHUNKS + "source = ?")
                .param(source)
                .query(ChunkStore::chunk)
                .list();
    }

    /** The passages of a version in the order of the document; none once it is replaced. */
    List<Passage> inOrder(String version, Outdated.Marks marks) {
        Map<String, Passage> byId = new HashMap<>();
        jdbc.sql("SELECT id, source, title, page, text FROM chunks WHERE version = ?")
                .param(version)
                .query(row -> {
                    byId.put(row.getString("id"), marks.applyTo(passage(row)));
                });
        return IntStream.range(0, byId.size())
                .mapToObj(i -> byId.get(Chunk.id(version, i)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** True once the hit's document is replaced, deleted, outdated or taken out of the scope. One from the web never is. */
    public boolean hasChanged(Hit hit, Scope scope) {
        return !hit.place().version().isEmpty()
                && (!isCurrent(hit.place().version(), scope)
                        || outdated.current().hides(hit.passage().source()));
    }

    private boolean isCurrent(String version, Scope scope) {
        return jdbc.sql("SELECT tags, group_names, rule_id FROM chunks WHERE version = ? LIMIT 1")
                .param(version)
                .query((row, number) -> Visibility.read(row))
                .optional()
                .filter(scope::admits)
                .isPresent();
    }

    /** The current version of a document within the scope. */
    Optional<String> versionOf(String source, Scope scope) {
        return jdbc.sql("SELECT version FROM chunks WHERE source = ? LIMIT 1")
                .param(source.replace('\0', ' '))
                .query(String.class)
                .optional()
                .filter(version ->
                        isCurrent(version, scope) && !outdated.current().hides(source));
    }

    /** A server may come to hold another model under the same name. */
    void requireSizeOf(float[] query) {
        if (dimensions == 0) {
            dimensions = jdbc.sql(CHUNKS + "1 = 1 LIMIT 1")
                    .query((row, number) -> vector(row).length)
                    .optional()
                    .orElse(0);
        }
        if (dimensions != 0 && dimensions != query.length) {
            throw Problem.setup(
                    "The embedder gives vectors of " + query.length + " numbers, but the stored ones have " + dimensions
                            + ". If its server has another model now, name that in plumbline.models.remote.embedder.model, and the documents are embedded again.");
        }
    }

    boolean isEmpty() {
        return jdbc.sql("SELECT 1 FROM chunks LIMIT 1")
                .query(Integer.class)
                .optional()
                .isEmpty();
    }

    /** A version's {@link Chunk#stamp}, and the number of its chunks. */
    public record Stamped(String version, String stamp, int chunks) {}

    public List<Stamped> stamps() {
        return jdbc.sql(
                        "SELECT version, tags, group_names, count(*), rule_id FROM chunks GROUP BY version, tags, group_names, rule_id")
                .query((row, number) -> new Stamped(
                        row.getString(1), Chunk.stamp(row.getString(1), Visibility.read(row)), row.getInt(4)))
                .list();
    }

    /** A title from each of the longest documents within the scope. */
    public List<String> someTitles(Scope scope, int most) {
        return jdbc
                .sql(
                        "SELECT version, tags, group_names, rule_id FROM documents WHERE chunks > 0 ORDER BY chunks DESC, path")
                .query((row, number) -> Map.entry(row.getString(1), Visibility.read(row)))
                .list()
                .stream()
                .filter(each -> scope.admits(each.getValue()))
                .flatMap(each -> find(List.of(Chunk.id(each.getKey(), 0)), scope).stream())
                .map(first -> first.passage().title())
                .distinct()
                .limit(most)
                .toList();
    }

    public String installation() {
        return jdbc.sql("SELECT id FROM installation").query(String.class).single();
    }

    /** Hands over each chunk's text, under its title, with its tags and groups. */
    void forEachText(BiConsumer<String, Visibility> action) {
        jdbc.sql("SELECT source, title, page, text, tags, group_names, rule_id FROM chunks")
                .query(row -> {
                    action.accept(DocumentText.named(passage(row)).titled(), Visibility.read(row));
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
                row.getString("id"), row.getString("version"), passage(row), Visibility.read(row), vector(row));
    }

    private static float[] vector(ResultSet row) throws SQLException {
        return Vectors.read(row.getBytes("vector"));
    }
}
