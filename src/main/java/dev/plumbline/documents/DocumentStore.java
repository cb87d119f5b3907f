package dev.plumbline.documents;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Json;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.text.Tags;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of documents. */
@Component
public class DocumentStore {
    private static final String DOCUMENTS =
            "SELECT documents.*, coalesce(dated, changed_on) AS day_of FROM documents LEFT JOIN source_items USING (path)";

    private final JdbcClient jdbc;

    DocumentStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public List<DocumentRecord> all() {
        return jdbc.sql(DOCUMENTS + " ORDER BY path")
                .query(DocumentStore::document)
                .list();
    }

    public Optional<DocumentRecord> find(String path) {
        return jdbc.sql(DOCUMENTS + " WHERE path = ?")
                .param(path)
                .query(DocumentStore::document)
                .optional();
    }

    void put(DocumentRecord document) {
        delete(document.path());
        jdbc.sql(
                        "INSERT INTO documents (path, origin, version, own_tags, tags, group_names, size, chunks, failure, note, updated_at, title, dated, content_hash, rule_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        document.path(),
                        document.origin().label(),
                        document.version(),
                        Json.write(document.ownTags()),
                        Json.write(document.visibility().tags()),
                        Json.write(document.visibility().groups()),
                        document.size(),
                        document.chunks(),
                        document.failure(),
                        document.note(),
                        document.updatedAt().toEpochMilli(),
                        document.title(),
                        document.date(),
                        document.contentHash(),
                        document.visibility().rule())
                .update();
    }

    void note(String path, @Nullable String note) {
        jdbc.sql("UPDATE documents SET note = ? WHERE path = ?")
                .params(note, path)
                .update();
    }

    void delete(String path) {
        jdbc.sql("DELETE FROM documents WHERE path = ?").param(path).update();
    }

    private static DocumentRecord document(ResultSet row, int number) throws SQLException {
        return new DocumentRecord(
                row.getString("path"),
                Origin.of(row.getString("origin")),
                row.getString("version"),
                Tags.read(row.getString("own_tags")),
                Visibility.read(row),
                row.getLong("size"),
                row.getInt("chunks"),
                row.getString("failure"),
                row.getString("note"),
                Instant.ofEpochMilli(row.getLong("updated_at")),
                row.getString("title"),
                row.getString("day_of"),
                row.getString("content_hash"));
    }
}
