package dev.plumbline.findings;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The tables of conflicts and near copies that scans have found, and of the findings that were dismissed. */
@Component
class FindingStore {
    static final String CONFLICT = "conflict";
    static final String DUPLICATE = "duplicate";

    record Stored(String id, String kind, Pair pair) {}

    private final JdbcClient jdbc;

    FindingStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    List<Stored> all() {
        return read(jdbc.sql("SELECT * FROM findings ORDER BY kind, first_source, second_source, id"));
    }

    List<Stored> about(String path) {
        return read(jdbc.sql("SELECT * FROM findings WHERE first_source = :path OR second_source = :path")
                .param("path", path));
    }

    /** A near copy is one finding, whichever statements show it. */
    void add(String kind, Pair pair) {
        String id = kind.equals(CONFLICT)
                ? pair.id()
                : Hashes.ofParts(pair.first().source(), pair.second().source()).substring(0, 24);
        jdbc.sql(
                        "INSERT INTO findings (id, kind, first_source, second_source, statements) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET statements = excluded.statements")
                .params(id, kind, pair.first().source(), pair.second().source(), Json.write(pair))
                .update();
    }

    void delete(String id) {
        jdbc.sql("DELETE FROM findings WHERE id = ?").param(id).update();
    }

    /** A finding quotes its documents, so it goes when one of them does. */
    void dropThoseOfDeletedDocuments() {
        jdbc.sql(
                        "DELETE FROM findings WHERE first_source NOT IN (SELECT path FROM documents) OR second_source NOT IN (SELECT path FROM documents)")
                .update();
        jdbc.sql("DELETE FROM scanned WHERE path NOT IN (SELECT path FROM documents)")
                .update();
    }

    void dismiss(String id) {
        jdbc.sql("INSERT INTO dismissed_findings (id) VALUES (?) ON CONFLICT DO NOTHING")
                .param(id)
                .update();
    }

    Set<String> dismissed() {
        return Set.copyOf(jdbc.sql("SELECT id FROM dismissed_findings")
                .query(String.class)
                .list());
    }

    private static List<Stored> read(JdbcClient.StatementSpec select) {
        return select.query((row, number) -> new Stored(
                        row.getString("id"), row.getString("kind"), Json.read(row.getString("statements"), Pair.class)))
                .list();
    }
}
