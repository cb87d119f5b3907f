package dev.plumbline.index;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.models.Embedder;
import dev.plumbline.text.Passage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The chunks of every document's current version. A chunk that is not here never answers, whatever the index holds. */
@Component
public class ChunkStore {
    private final JdbcClient jdbc;

    public ChunkStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Replaces a document's chunks. Call it in the transaction that changes the document's version. */
    public void replace(String source, List<Chunk> chunks) {
        jdbc.sql("DELETE FROM chunks WHERE source = ?").param(source).update();
        for (Chunk chunk : chunks) {
            ByteBuffer vector =
                    ByteBuffer.allocate(Float.BYTES * chunk.vector().length).order(ByteOrder.LITTLE_ENDIAN);
            vector.asFloatBuffer().put(chunk.vector());
            Passage passage = chunk.passage();
            jdbc.sql(
                            "INSERT INTO chunks (id, version, source, title, page, tags, content_hash, text, vector) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            chunk.id(),
                            chunk.version(),
                            source,
                            passage.title(),
                            passage.page(),
                            Json.write(chunk.tags()),
                            contentHash(passage),
                            passage.text(),
                            vector.array())
                    .update();
        }
    }

    /** The vector of a passage with the same title and text, in any document. */
    public Optional<float[]> knownVector(Passage passage) {
        return jdbc.sql("SELECT vector FROM chunks WHERE content_hash = ? LIMIT 1")
                .param(contentHash(passage))
                .query((row, number) -> vector(row))
                .optional();
    }

    /** The chunks that exist among the ids, in the order of the ids. */
    public List<Chunk> find(List<String> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc
                .sql("SELECT * FROM chunks WHERE id IN (:ids)")
                .param("ids", ids)
                .query(ChunkStore::chunk)
                .list()
                .stream()
                .sorted(Comparator.comparingInt(chunk -> ids.indexOf(chunk.id())))
                .toList();
    }

    public List<Chunk> ofVersion(String version) {
        return jdbc.sql("SELECT * FROM chunks WHERE version = ?")
                .param(version)
                .query(ChunkStore::chunk)
                .list();
    }

    /** The number of chunks of each version. */
    public Map<String, Integer> versions() {
        Map<String, Integer> counts = new HashMap<>();
        jdbc.sql("SELECT version, count(*) FROM chunks GROUP BY version").query(row -> {
            counts.put(row.getString(1), row.getInt(2));
        });
        return counts;
    }

    void forEachText(Consumer<String> action) {
        jdbc.sql("SELECT title, text FROM chunks").query(row -> {
            action.accept(row.getString(1) + "\n" + row.getString(2));
        });
    }

    private static String contentHash(Passage passage) {
        return Hashes.ofParts(Embedder.NAME, passage.titled());
    }

    private static Chunk chunk(ResultSet row, int number) throws SQLException {
        Integer page = row.getObject("page") == null ? null : row.getInt("page");
        Passage passage = new Passage(row.getString("source"), row.getString("title"), page, row.getString("text"));
        return new Chunk(
                row.getString("id"),
                row.getString("version"),
                passage,
                List.of(Json.read(row.getString("tags"), String[].class)),
                vector(row));
    }

    private static float[] vector(ResultSet row) throws SQLException {
        FloatBuffer stored = ByteBuffer.wrap(row.getBytes("vector"))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer();
        float[] vector = new float[stored.remaining()];
        stored.get(vector);
        return vector;
    }
}
