package dev.plumbline.db;

import com.zaxxer.hikari.HikariDataSource;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Copies every record from a data folder's SQLite database into an empty PostgreSQL database, all or nothing. */
public final class Move {
    private static final int BATCH_ROWS = 500;
    private static final int BATCH_BYTES = 8 << 20;

    private Move() {}

    /** Returns the rows copied, by table. The folder is locked meanwhile, so no server can write to it. */
    public static Map<String, Long> toPostgres(DataSettings data, DatabaseSettings target) throws IOException {
        Database.requireSqlite(Path.of(data.dir()));
        try (DataFolder folder = new DataFolder(data);
                HikariDataSource from = new Database().dataSource(folder, new DatabaseSettings(null, null, null));
                HikariDataSource to = new Database().dataSource(folder, target);
                Connection source = from.getConnection();
                Connection copy = to.getConnection()) {
            copy.setAutoCommit(false);
            JdbcClient session = JdbcClient.create(new SingleConnectionDataSource(copy, true));
            // In order of creation, so that a row's foreign key is there before it.
            List<String> tables = JdbcClient.create(from)
                    .sql(
                            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'flyway%' ORDER BY rowid")
                    .query(String.class)
                    .list();
            session.sql("LOCK TABLE " + String.join(", ", tables)).update();
            session.sql("DELETE FROM installation")
                    .update(); // the folder's id names its collection in Qdrant or Milvus
            Map<String, Long> rows = new LinkedHashMap<>();
            for (String table : tables) {
                if (session.sql("SELECT 1 FROM " + table + " LIMIT 1")
                        .query(Integer.class)
                        .optional()
                        .isPresent()) {
                    throw Problem.invalid(target + " already has rows in its table " + table
                            + ". Name an empty database that no server has used. Nothing was moved.");
                }
                rows.put(table, copy(table, source, copy));
            }
            session.sql(
                            "SELECT setval(pg_get_serial_sequence('uploads', 'id'), (SELECT coalesce(max(id), 0) + 1 FROM uploads))")
                    .query(Long.class)
                    .single();
            copy.commit();
            return rows;
        } catch (SQLException e) {
            throw new Problem(Problem.Kind.UNAVAILABLE, "Nothing was moved: " + Problem.rootMessage(e), e);
        }
    }

    private static long copy(String table, Connection source, Connection copy) throws SQLException {
        Map<String, Integer> types = columns(table, copy);
        String names = String.join(", ", types.keySet());
        long rows = 0;
        try (Statement select = source.createStatement();
                ResultSet row = select.executeQuery("SELECT " + names + " FROM " + table);
                PreparedStatement insert = copy.prepareStatement(
                        "INSERT INTO " + table + " (" + names + ") VALUES (?" + ", ?".repeat(types.size() - 1) + ")")) {
            long bytes = 0;
            while (row.next()) {
                int column = 0;
                for (int type : types.values()) {
                    Object value = value(row, ++column, type);
                    insert.setObject(column, value, type);
                    bytes += value instanceof byte[] blob
                            ? blob.length
                            : String.valueOf(value).length();
                }
                insert.addBatch();
                if (++rows % BATCH_ROWS == 0 || bytes > BATCH_BYTES) {
                    insert.executeBatch();
                    bytes = 0;
                }
            }
            insert.executeBatch();
        }
        return rows;
    }

    /** SQLite keeps a boolean as a number, and allows a null character in text, which PostgreSQL does not. */
    private static @Nullable Object value(ResultSet row, int column, int type) throws SQLException {
        Object value = row.getObject(column);
        if (value != null && type == Types.BIT) {
            return row.getBoolean(column);
        }
        return value instanceof String text ? text.replace('\0', ' ') : value;
    }

    /** The JDBC type of each column, by name. */
    private static Map<String, Integer> columns(String table, Connection database) throws SQLException {
        Map<String, Integer> types = new LinkedHashMap<>();
        try (Statement select = database.createStatement();
                ResultSet none = select.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
            for (int column = 1; column <= none.getMetaData().getColumnCount(); column++) {
                types.put(
                        none.getMetaData().getColumnName(column),
                        none.getMetaData().getColumnType(column));
            }
        }
        return types;
    }
}
