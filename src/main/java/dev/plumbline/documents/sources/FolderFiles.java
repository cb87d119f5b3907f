package dev.plumbline.documents.sources;

import dev.plumbline.base.Json;
import dev.plumbline.text.Tags;
import java.nio.file.Path;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What is on record about the corpus folder: each file's content, and the groups that it brought from another folder. */
@Component
public class FolderFiles {
    public static final String TABLE = "folder_files";

    /** One file. It has {@code carried} if it came from a restricted folder. */
    public record Known(String path, String hash, @Nullable Restriction carried) {}

    /** A server's files, for a command that reads the same folder into a database of its own. */
    public record OfServer(Collection<Known> files) {}

    private final JdbcClient jdbc;

    FolderFiles(JdbcClient jdbc, TransactionTemplate transaction, VisibilityRules rules, Optional<OfServer> server) {
        this.jdbc = jdbc;
        transaction.executeWithoutResult(status -> {
            server.ifPresent(copy -> copy.files().forEach(this::put));
            // Carried groups follow their folder's setting for as long as there is one.
            rules.restrictions()
                    .forEach(setting -> jdbc.sql("UPDATE folder_files SET group_names = ? WHERE carried_from = ?")
                            .params(Json.write(setting.groups()), setting.folder())
                            .update());
        });
    }

    public static OfServer ofServer(JdbcClient database) {
        return new OfServer(read(database.sql("SELECT * FROM folder_files")).values());
    }

    public NavigableMap<String, Known> all() {
        return read(jdbc.sql("SELECT * FROM folder_files"));
    }

    public NavigableMap<String, Known> carrying() {
        return read(jdbc.sql("SELECT * FROM folder_files WHERE carried_from IS NOT NULL"));
    }

    public Optional<Known> find(String path) {
        return Optional.ofNullable(
                read(jdbc.sql("SELECT * FROM folder_files WHERE path = ?").param(path))
                        .get(path));
    }

    public final void put(Known file) {
        Restriction carried = file.carried();
        delete(file.path());
        jdbc.sql("INSERT INTO folder_files (path, content_hash, carried_from, group_names) VALUES (?, ?, ?, ?)")
                .params(
                        file.path(),
                        file.hash(),
                        carried == null ? null : carried.folder(),
                        carried == null ? null : Json.write(carried.groups()))
                .update();
    }

    public final void delete(String path) {
        jdbc.sql("DELETE FROM folder_files WHERE path = ?").param(path).update();
    }

    /** True once the first import of this corpus folder has ended. */
    public boolean isImported(Path root) {
        return jdbc.sql("SELECT count(*) FROM installation WHERE corpus IN ('', ?)")
                        .param(root.toString())
                        .query(Integer.class)
                        .single()
                > 0;
    }

    public void markImported(Path root) {
        jdbc.sql("UPDATE installation SET corpus = ?").param(root.toString()).update();
    }

    private static NavigableMap<String, Known> read(JdbcClient.StatementSpec select) {
        NavigableMap<String, Known> files = new TreeMap<>();
        select.query(row -> {
            String from = row.getString("carried_from");
            Known file = new Known(
                    row.getString("path"),
                    row.getString("content_hash"),
                    from == null ? null : new Restriction(from, Tags.read(row.getString("group_names"))));
            files.put(file.path(), file);
        });
        return files;
    }
}
