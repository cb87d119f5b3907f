package dev.plumbline.documents;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.access.Visibility;
import dev.plumbline.db.Instances;
import dev.plumbline.index.Chunk;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Numbers the changes to the documents. On a shared database it keeps the latest, so that other instances can follow them one by one. */
@Component("changeLog")
public class ChangeLog {
    private static final Duration KEPT = Duration.ofMinutes(5);

    private final JdbcClient jdbc;
    private final Instances instances;

    ChangeLog(JdbcClient jdbc, Instances instances) {
        this.jdbc = jdbc;
        this.instances = instances;
    }

    /** Rises by one with each change, whichever instance makes it. */
    long revision() {
        return jdbc.sql("SELECT revision FROM installation").query(Long.class).single();
    }

    /** Call it in the transaction that changes the document, before its chunks change. */
    void record(String path) {
        jdbc.sql("UPDATE installation SET revision = revision + 1").update();
        if (instances.isShared()) {
            long revision = revision();
            jdbc.sql("INSERT INTO changes (revision, path, changed_at) VALUES (?, ?, ?)")
                    .params(revision, path, System.currentTimeMillis())
                    .update();
            jdbc.sql(
                            "INSERT INTO replaced_chunks SELECT ?, id, version, title, tags, group_names, text, rule_id FROM chunks WHERE source = ?")
                    .params(revision, path)
                    .update();
        }
    }

    /**
     * For each document that has changed since the revision, the number of its first change. Empty if the log no longer
     * reaches back so far. Call it exclusively.
     */
    Optional<Map<String, Long>> since(long revision) {
        List<Map.Entry<String, Long>> changes = jdbc.sql("SELECT path, revision FROM changes WHERE revision > ?")
                .param(revision)
                .query((row, number) -> Map.entry(row.getString(1), row.getLong(2)))
                .list();
        return changes.size() == revision() - revision
                ? Optional.of(changes.stream().collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min)))
                : Optional.empty();
    }

    /** The chunks that the document had before that change, without their pages and vectors. */
    List<Chunk> before(String path, long change) {
        return jdbc.sql("SELECT * FROM replaced_chunks WHERE revision = ?")
                .param(change)
                .query((row, number) -> new Chunk(
                        row.getString("id"),
                        row.getString("version"),
                        new Passage(path, row.getString("title"), null, row.getString("text")),
                        Visibility.read(row),
                        new float[0]))
                .list();
    }

    /** It deletes exclusively, or a follower could find a change and then miss the chunks that it replaced. */
    public void dropOld() {
        long oldest = System.currentTimeMillis() - KEPT.toMillis();
        if (instances.isShared()
                && jdbc.sql("SELECT EXISTS (SELECT 1 FROM changes WHERE changed_at < ?)")
                        .param(oldest)
                        .query(Boolean.class)
                        .single()) {
            instances.exclusively(() -> jdbc.sql("DELETE FROM changes WHERE changed_at < ?")
                    .param(oldest)
                    .update());
        }
    }
}
