package dev.plumbline.tabular.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;

/** Runs a query that an LLM wrote. It gets a connection of its own to a copy of one table, and can reach no file. */
public final class Sandbox {
    public static final int MOST_ROWS = 100;
    private static final Duration LONGEST_RUN = Duration.ofSeconds(3);
    private static final int LONGEST_QUERY = 4000;
    private static final int LONGEST_VALUE_BYTES = 16_000;
    private static final int LONGEST_RESULT = 12_000;
    private static final int SAMPLE_ROWS = 5;
    private static final int STEPS_BETWEEN_LOOKS = 500;

    /** Each has a copy of its table in memory outside the heap. */
    private static final Semaphore AT_ONCE = new Semaphore(2, true);

    /** Fewer digits than a double has, so that 0.1 + 0.2 is 0.3. */
    private static final MathContext DIGITS = new MathContext(14);

    /** Why a query gave no result, in words for its writer. */
    public static final class Failed extends Exception {
        private static final long serialVersionUID = 1L;

        Failed(String reason) {
            super(reason);
        }
    }

    /** The first row of {@code result} and of {@code sample}, which has the first rows that were used, is its header. */
    public record Result(
            String sql, List<List<String>> result, int rowsUsed, List<List<String>> sample, int unreadCells) {}

    private Sandbox() {}

    static Connection open() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite::memory:");
    }

    /** The driver's plain Statement would run "backup to FILE" itself. */
    static void execute(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.execute();
        }
    }

    public static Result run(LoadedTable table, String written) throws Failed {
        if (written.length() > LONGEST_QUERY) {
            throw new Failed("it is longer than " + LONGEST_QUERY + " characters");
        }
        String sql = SqlText.plain(written);
        if (!SqlText.isOneQuery(sql) || !SqlText.readsTheTable(sql)) {
            throw new Failed("it must be one SELECT that reads FROM t");
        }
        AT_ONCE.acquireUninterruptibly();
        Instant deadline = Instant.now().plus(LONGEST_RUN);
        try (Connection connection = open()) {
            Cancellation.check();
            confine(connection.unwrap(SQLiteConnection.class), table, deadline);
            List<List<String>> result = select(connection, "SELECT * FROM (" + sql + "\n) LIMIT " + (MOST_ROWS + 1));
            if (result.size() > MOST_ROWS + 1 || result.toString().length() > LONGEST_RESULT) {
                throw new Failed("its result is too long: ask for at most " + MOST_ROWS + " short rows");
            }
            return describe(connection, table, sql, result);
        } catch (SQLException e) {
            throw new Failed(
                    Instant.now().isAfter(deadline)
                            ? "it ran for more than " + LONGEST_RUN.toSeconds() + " seconds"
                            : Problem.rootMessage(e));
        } finally {
            AT_ONCE.release();
        }
    }

    private static void confine(SQLiteConnection connection, LoadedTable table, Instant deadline) throws SQLException {
        connection.deserialize("main", table.database());
        execute(connection, "PRAGMA query_only = true");
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_ATTACHED, 0);
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, LONGEST_VALUE_BYTES + 200 * table.columns.size());
        ProgressHandler.setHandler(connection, STEPS_BETWEEN_LOOKS, new ProgressHandler() {
            @Override
            protected int progress() {
                return Instant.now().isAfter(deadline) ? 1 : 0;
            }
        });
    }

    private static Result describe(Connection connection, LoadedTable table, String sql, List<List<String>> result)
            throws SQLException {
        String unread = table.columns.stream()
                .filter(column -> column.hasUnreadCells() && SqlText.names(sql, column.name))
                .map(column -> "(" + column.name + " IS NULL AND " + column.typedName() + " IS NOT NULL)")
                .collect(joining(" + ", "", " + 0"));
        String condition = isValid(connection, SqlText.condition(sql)) ? SqlText.condition(sql) : "1";
        // A cell that could not be read also keeps its row from meeting a condition on its column.
        boolean hidesRows = table.columns.stream()
                .anyMatch(column -> column.hasUnreadCells() && SqlText.names(condition, column.name));
        List<String> counts = select(
                        connection,
                        "SELECT count(*) FILTER (WHERE %1$s), total(%2$s) FILTER (WHERE (%1$s) IS %3$s) FROM t"
                                .formatted(condition, unread, hidesRows ? "NOT FALSE" : "TRUE"))
                .get(1);
        return new Result(
                sql,
                result,
                Integer.parseInt(counts.get(0)),
                select(
                        connection,
                        "SELECT "
                                + table.columns.stream()
                                        .map(column -> column.name)
                                        .collect(joining(", ")) + " FROM t WHERE " + condition + " LIMIT "
                                + SAMPLE_ROWS),
                Integer.parseInt(counts.get(1)));
    }

    /** A condition may use a name that only the whole query defines. */
    private static boolean isValid(Connection connection, String condition) {
        try {
            connection.prepareStatement("SELECT 1 FROM t WHERE " + condition).close();
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    private static List<List<String>> select(Connection connection, String sql) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet found = statement.executeQuery()) {
            List<List<String>> rows = new ArrayList<>(List.of(new ArrayList<>()));
            for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                rows.get(0).add(found.getMetaData().getColumnLabel(i));
            }
            for (int length = 0; length <= LONGEST_RESULT && found.next(); ) {
                List<String> row = new ArrayList<>();
                for (int i = 1; i <= rows.get(0).size(); i++) {
                    row.add(
                            found.getObject(i) instanceof Double number && Double.isFinite(number)
                                    ? new BigDecimal(number, number % 1 == 0 ? MathContext.UNLIMITED : DIGITS)
                                            .stripTrailingZeros()
                                            .toPlainString()
                                    : requireNonNullElse(found.getString(i), ""));
                }
                rows.add(row);
                length += row.toString().length();
            }
            return rows;
        }
    }
}
