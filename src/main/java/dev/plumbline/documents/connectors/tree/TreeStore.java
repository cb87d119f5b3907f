package dev.plumbline.documents.connectors.tree;

import dev.plumbline.base.Json;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The tables of the drives' trees. A cursor is saved with the changes that led to it, so none is lost in a crash. */
@Component
public class TreeStore {
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    TreeStore(JdbcClient jdbc, TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.transaction = transaction;
    }

    public FileTree load(String source, String drive) {
        return new FileTree(jdbc.sql("SELECT node FROM drive_nodes WHERE source = ? AND drive = ?")
                .params(source, drive)
                .query((row, number) -> Json.read(row.getString(1), Node.class))
                .list());
    }

    /** Empty until the drive has been listed whole. */
    public String cursor(String source, String drive) {
        return jdbc.sql("SELECT feed_cursor FROM drive_cursors WHERE source = ? AND drive = ?")
                .params(source, drive)
                .query(String.class)
                .optional()
                .orElse("");
    }

    public void save(String source, String drive, FileTree tree, String cursor) {
        transaction.executeWithoutResult(status -> {
            jdbc.sql(
                            "INSERT INTO drive_cursors (source, drive, feed_cursor) VALUES (?, ?, ?) ON CONFLICT (source, drive) DO UPDATE SET feed_cursor = excluded.feed_cursor")
                    .params(source, drive, cursor)
                    .update();
            tree.takeUnsaved().forEach((id, node) -> {
                jdbc.sql("DELETE FROM drive_nodes WHERE source = ? AND drive = ? AND id = ?")
                        .params(source, drive, id)
                        .update();
                node.ifPresent(each -> jdbc.sql("INSERT INTO drive_nodes (source, drive, id, node) VALUES (?, ?, ?, ?)")
                        .params(source, drive, id, Json.write(each))
                        .update());
            });
        });
    }

    public void keepOnly(String source, Set<String> drives) {
        jdbc.sql("SELECT drive FROM drive_cursors WHERE source = ?").param(source).query(String.class).list().stream()
                .filter(drive -> !drives.contains(drive))
                .forEach(gone -> transaction.executeWithoutResult(status -> Stream.of("drive_nodes", "drive_cursors")
                        .forEach(table -> jdbc.sql("DELETE FROM " + table + " WHERE source = ? AND drive = ?")
                                .params(source, gone)
                                .update())));
    }
}
