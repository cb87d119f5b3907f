package dev.plumbline.tabular.query;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.plumbline.base.Cancellation;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConnection;

/** A table as an SQLite database of its own, in memory, in which it is named t. */
public final class LoadedTable {
    /** A longer cell is cut, so that the sandbox can bound the size of a value. */
    private static final int LONGEST_CELL = 1000;

    private static final int MOST_COLUMNS = 600;
    private static final int TOTALS_SHOWN = 3;
    private static final int MOST_COLUMNS_WITH_VALUES = 60;
    private static final Pattern WIDE = Pattern.compile("[０-９Ａ-Ｚａ-ｚ．％＄－]+|(?<=[０-９])，(?=[０-９])");
    private static final Pattern BETWEEN_CELLS = Pattern.compile(" \\| ");

    final List<Column> columns = new ArrayList<>();
    private final List<String> totals = new ArrayList<>();
    private final byte[] database;
    private String lastRow = "";
    private int rows;

    /** The text has the header and then each row on a line, as "| Oslo | 140 |". */
    public LoadedTable(String text) {
        try (Connection connection = Sandbox.open()) {
            Set<String> names = new HashSet<>();
            for (String heading : cells(text.lines().findFirst().orElseThrow()).stream()
                    .limit(MOST_COLUMNS)
                    .toList()) {
                columns.add(new Column(nameFor(heading, names, connection), heading));
            }
            body(text)
                    .map(LoadedTable::cells)
                    .forEach(cells -> IntStream.range(0, columns.size())
                            .forEach(i -> columns.get(i).see(cells.get(i))));
            int commaVotes = columns.stream().mapToInt(Column::commaVotes).sum();
            columns.forEach(column -> column.settle(commaVotes));
            fill(connection, text);
            database = connection.unwrap(SQLiteConnection.class).serialize("main");
        } catch (SQLException e) {
            throw new IllegalStateException("A table could not be loaded", e);
        }
    }

    /** The rows, without the header and its repeats. */
    private static Stream<String> body(String text) {
        String header = text.lines().findFirst().orElseThrow();
        return text.lines().filter(line -> !line.equals(header));
    }

    private static List<String> cells(String line) {
        Cancellation.check();
        return Stream.of(BETWEEN_CELLS.split(line.substring(2, line.length() - 2), -1))
                .map(cell -> StringUtils.truncate(
                        inUsualForms(
                                Markup.withoutLinks(cell).replace("\\|", "|").strip()),
                        LONGEST_CELL))
                .toList();
    }

    /** With each accent joined to its letter, and the wide digits and letters of East Asian keyboards as plain ones. */
    private static String inUsualForms(String cell) {
        return CharMatcher.ascii().matchesAllOf(cell)
                ? cell
                : WIDE.matcher(Normalizer.normalize(cell, Normalizer.Form.NFC))
                        .replaceAll(wide ->
                                Matcher.quoteReplacement(Normalizer.normalize(wide.group(), Normalizer.Form.NFKC)));
    }

    /** A plain name that needs no quotation marks, since SQLite takes a misspelt name in those for a text. */
    private static String nameFor(String heading, Set<String> taken, Connection connection) {
        String plain = StringUtils.truncate(
                String.join("_", Words.of(heading.replace("%", " percent ").replace("#", " number ")))
                        .replaceAll("[^\\p{L}\\p{M}\\d_]", ""),
                40);
        String base = plain.isEmpty()
                ? "column_" + (taken.size() + 1)
                : Character.isDigit(plain.charAt(0)) ? "n" + plain : isFree(plain, connection) ? plain : plain + "_";
        String name = base;
        for (int n = 2; !taken.add(name); n++) {
            name = base + "_" + n;
        }
        return name;
    }

    /** False for a keyword of SQL. */
    private static boolean isFree(String name, Connection connection) {
        try (PreparedStatement test =
                        connection.prepareStatement("WITH t(%1$s) AS (SELECT 7) SELECT %1$s FROM t".formatted(name));
                ResultSet result = test.executeQuery()) {
            return result.next() && result.getInt(1) == 7 && !name.equals("rowid");
        } catch (SQLException keyword) {
            return false;
        }
    }

    private void fill(Connection connection, String text) throws SQLException {
        List<String> definitions = columns.stream().flatMap(Column::definitions).toList();
        Sandbox.execute(connection, "CREATE TABLE t (" + String.join(", ", definitions) + ")");
        connection.setAutoCommit(false);
        TotalRows totalRows = new TotalRows(columns.size());
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO t VALUES (" + StringUtils.repeat("?", ",", definitions.size()) + ")")) {
            for (Iterator<String> lines = body(text).iterator(); lines.hasNext(); ) {
                String line = lines.next();
                List<String> cells = cells(line);
                List<Optional<Amount>> amounts = amounts(cells);
                totalRows.see(new TotalRows.Row(rows + 1, cells, amounts), !lines.hasNext());
                List<@Nullable Object> values = new ArrayList<>();
                IntStream.range(0, columns.size())
                        .forEach(i -> columns.get(i).load(cells.get(i), amounts.get(i), values));
                for (int i = 0; i < values.size(); i++) {
                    insert.setObject(i + 1, values.get(i));
                }
                rows += insert.executeUpdate();
            }
        }
        List<TotalRows.Row> found = totalRows.found();
        for (TotalRows.Row total : found) {
            Sandbox.execute(connection, "DELETE FROM t WHERE rowid = " + total.number());
            totals.add(shown(total.cells()));
        }
        rows -= found.size();
        lastRow = shown(totalRows.lastOtherRow());
        connection.setAutoCommit(true);
    }

    private List<Optional<Amount>> amounts(List<String> cells) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).amountIn(cells.get(i)))
                .toList();
    }

    byte[] database() {
        return database;
    }

    public int bytes() {
        return database.length;
    }

    public int rows() {
        return rows;
    }

    /** What an LLM needs to write a query for the question, or to judge one. */
    public String describe(String question) {
        Set<String> asked = Words.termSet(question);
        return "The table t has " + rows + " rows, in the order of rowid, and these columns:\n"
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> "- "
                                + (i < MOST_COLUMNS_WITH_VALUES ? columns.get(i).describe(asked) : columns.get(i).name)
                                + "\n")
                        .collect(joining())
                + "\nIts last row is " + lastRow + "."
                + (totals.isEmpty()
                        ? ""
                        : " Rows that add up others are left out of it (" + totals.size() + "), such as "
                                + totals.stream().limit(TOTALS_SHOWN).collect(joining(" and ")) + ".");
    }

    private static String shown(List<String> cells) {
        return "'" + StringUtils.abbreviate(String.join("; ", cells), 200) + "'";
    }
}
