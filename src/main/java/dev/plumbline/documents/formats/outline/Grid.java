package dev.plumbline.documents.formats.outline;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tables in rows of cells, as people lay them out: titles above, notes below, blank rows and columns for
 * spacing, headers over two rows, several tables on one sheet.
 */
public final class Grid {
    /** What the format says of the first table's header. */
    public enum Header {
        FIRST_ROW,
        NONE,
        UNKNOWN
    }

    private static final Pattern FIGURE = Pattern.compile("[-−(\\s\\p{Sc}]*\\d[\\d.,\\s'’]*[%)\\s\\p{Sc}]*");
    private static final int MOST_BLANK_COLUMNS = 3;
    private static final Pattern YEAR = Pattern.compile("(?:19|20)\\d\\d");

    private final OutlineBuilder out;
    private final List<List<String>> table = new ArrayList<>();
    private final @Nullable Integer page;

    private Header declared;

    private Grid(Header declared, @Nullable Integer page, OutlineBuilder out) {
        this.declared = declared;
        this.out = out;
        this.page = page;
    }

    public static void read(List<List<String>> cells, Header header, @Nullable Integer page, OutlineBuilder out) {
        SideBySide.parts(cells.stream().map(Grid::tidy).toList(), out)
                .forEach(rows -> readStacked(rows, header, page, out));
    }

    private static void readStacked(
            List<List<String>> rows, Header header, @Nullable Integer page, OutlineBuilder out) {
        Grid grid = new Grid(header, page, out);
        boolean afterGap = true;
        int lastFull = IntStream.range(0, rows.size())
                .filter(i -> filled(rows.get(i)) > 1)
                .max()
                .orElse(-1);
        for (int i = 0; i < rows.size(); i++) {
            List<String> row = rows.get(i);
            if (filled(row) > 0) {
                List<String> next = i + 1 < rows.size() ? rows.get(i + 1) : List.of();
                grid.add(row, afterGap, i > lastFull, isLone(row) && filled(next) > 1 && grid.startsAnother(next));
            }
            afterGap = filled(row) == 0 || (afterGap && isLone(row));
        }
        grid.endTable();
    }

    private void add(List<String> row, boolean afterGap, boolean belowAll, boolean titlesNext) {
        if (isLone(row) && (table.isEmpty() || (afterGap && (belowAll || titlesNext)))) {
            endTable();
            out.paragraph(
                    row.stream().filter(cell -> !cell.isEmpty()).findFirst().orElseThrow(), page);
            return;
        }
        boolean afterRemarks = !hasFigures(row)
                && table.size() <= 5
                && table.stream().allMatch(above -> filled(above) <= 2)
                && filled(row) > 2;
        if (afterGap && !isLone(row) && (afterRemarks || startsAnother(row))) {
            if (!afterRemarks && !table.isEmpty() && filled(row) == filled(table.get(0))) {
                out.remark("the row that starts with '" + cell(row, 0)
                        + "', after an empty one, was taken for the header of another table");
            }
            endTable();
        }
        table.add(row);
    }

    /** Words in every place where the table so far has figures, and with capitals if its header has them. */
    private boolean startsAnother(List<String> row) {
        List<List<String>> recent = table.subList(Math.min(table.size(), Math.max(1, table.size() - 5)), table.size());
        return !hasFigures(row)
                && (table.isEmpty() || !hasCapitals(table.get(0)) || hasCapitals(row))
                && IntStream.range(1, row.size())
                        .anyMatch(column -> cell(row, column).codePoints().anyMatch(Character::isLetter)
                                && recent.stream().anyMatch(above -> isFigure(cell(above, column))));
    }

    private static boolean hasCapitals(List<String> row) {
        return row.stream().noneMatch(cell -> !cell.isEmpty() && Character.isLowerCase(cell.charAt(0)));
    }

    /** True when the first row has figures where the rows below have them, and of the same form. A year may be a column's name. */
    public static boolean startsWithData(List<List<String>> rows) {
        List<List<String>> below = rows.subList(1, Math.min(rows.size(), 7));
        int[] figures = IntStream.range(0, rows.get(0).size())
                .filter(column -> isMostly(below, column, cell -> form(cell).contains("0")))
                .toArray();
        return figures.length > 0
                && !cell(rows.get(0), 0).isEmpty()
                && Arrays.stream(figures)
                        .allMatch(column ->
                                isMostly(below, column, cell -> form(cell).equals(form(cell(rows.get(0), column)))));
    }

    /** "45 dollars" and "7.50 euros" have one form. */
    private static String form(String cell) {
        return YEAR.matcher(cell).matches()
                ? "0000"
                : cell.length() > 40 ? "a" : cell.replaceAll("\\d[\\d.,]*", "0").replaceAll("\\p{L}[\\p{L} ]*", "a");
    }

    private static boolean isMostly(List<List<String>> rows, int column, Predicate<String> test) {
        List<String> cells = rows.stream()
                .map(row -> cell(row, column))
                .filter(cell -> !cell.isEmpty())
                .toList();
        return 2 * cells.stream().filter(test).count() > cells.size();
    }

    private void endTable() {
        if (table.isEmpty()) {
            return;
        }
        int width = table.stream().mapToInt(List::size).max().orElseThrow();
        int headerRows = declared == Header.NONE || (declared == Header.UNKNOWN && startsWithData(table)) ? 0 : 1;
        if (headerRows == 0 && declared == Header.UNKNOWN) {
            out.remark("a table was taken to have no header");
        }
        declared = Header.UNKNOWN;
        while (headerRows > 0 && headerRows < Math.min(3, table.size() - 1) && continuesHeader(headerRows, width)) {
            headerRows++;
        }
        List<List<String>> header = table.subList(0, headerRows);
        List<List<String>> body = table.subList(headerRows, table.size());
        IntPredicate hasValues =
                column -> body.stream().anyMatch(row -> !cell(row, column).isEmpty());
        Set<String> named = IntStream.range(0, width)
                .filter(hasValues)
                .boxed()
                .flatMap(column -> header.stream().map(row -> cell(row, column)))
                .collect(toSet());
        IntPredicate isBlankButNamed = hasValues
                .negate()
                .and(column -> !header.isEmpty()
                        && !named.contains(cell(header.get(header.size() - 1), column))
                        && !cell(header.get(header.size() - 1), column).isEmpty());
        boolean keepsBlank = body.isEmpty()
                || IntStream.range(0, width).filter(isBlankButNamed).count() <= MOST_BLANK_COLUMNS;
        if (!keepsBlank) {
            out.remark("columns with no values were left out");
        }
        int[] used = IntStream.range(0, width)
                .filter(keepsBlank ? hasValues.or(isBlankButNamed) : hasValues)
                .toArray();
        List<List<String>> rows = new ArrayList<>();
        rows.add(Arrays.stream(used)
                .mapToObj(column -> header.isEmpty() ? "" : name(header, column))
                .toList());
        body.forEach(row -> rows.add(
                Arrays.stream(used).mapToObj(column -> cell(row, column)).toList()));
        out.add(Block.table(withGroups(rows), page));
        table.clear();
    }

    /**
     * Where the body opens with a heading row, such as a country's name above its rates, and has more of them, each row gets its
     * heading as a first cell. A row is found and quoted alone, so it must say where it belongs.
     */
    private static List<List<String>> withGroups(List<List<String>> rows) {
        IntPredicate heads = at -> at + 1 < rows.size()
                && isLone(rows.get(at))
                && !rows.get(at).get(0).isEmpty()
                && !isFigure(rows.get(at).get(0))
                && !isLone(rows.get(at + 1));
        if (!heads.test(1) || IntStream.range(1, rows.size()).filter(heads).count() < 2) {
            return rows;
        }
        List<List<String>> grouped = new ArrayList<>();
        String group = "";
        for (int at = 0; at < rows.size(); at++) {
            if (at > 0 && heads.test(at)) {
                group = rows.get(at).get(0);
            } else {
                grouped.add(
                        Stream.concat(Stream.of(group), rows.get(at).stream()).toList());
            }
        }
        return grouped;
    }

    /** A row of words under one with gaps or repeats in it, above figures, is the header's lower half. So is a row of units. */
    private boolean continuesHeader(int at, int width) {
        List<String> above = table.get(at - 1);
        List<String> row = table.get(at);
        boolean groups = IntStream.range(1, width)
                .anyMatch(column -> !cell(row, column).isEmpty()
                        && (cell(above, column).isEmpty() || cell(above, column).equals(cell(above, column - 1))));
        // With a first cell of its own the row may as well be data, unless it has a word above a column of figures.
        boolean mayBeData = !cell(row, 0).isEmpty()
                && !cell(above, 0).isEmpty()
                && !cell(row, 0).equals(cell(above, 0));
        List<List<String>> below = table.subList(at + 1, Math.min(table.size(), at + 7));
        boolean isUnits = cell(row, 0).isEmpty()
                && row.stream().noneMatch(cell -> cell.matches("(?s).*\\d.*"))
                && IntStream.range(1, row.size())
                        .allMatch(column -> cell(row, column).isEmpty()
                                || (!cell(above, column).isEmpty() && isMostly(below, column, Grid::isFigure)));
        return isUnits
                || (groups
                        && (!mayBeData
                                || IntStream.range(1, row.size())
                                        .anyMatch(column -> !cell(row, column).isEmpty()
                                                && isMostly(below, column, Grid::isFigure)))
                        && !hasFigures(row)
                        && !isLone(row)
                        && table.stream().skip(at + 1).limit(4).anyMatch(Grid::hasFigures));
    }

    private static String name(List<List<String>> header, int column) {
        List<String> lowest = header.get(header.size() - 1);
        Set<String> parts = new LinkedHashSet<>();
        header.subList(0, header.size() - 1)
                .forEach(row -> parts.add(column == 0 ? cell(row, 0) : groupLabel(row, lowest, column)));
        parts.add(cell(lowest, column));
        return Markup.oneLine(String.join(" ", parts));
    }

    /** A label stands in the first of its columns, as a merged cell's does. Where empty columns set those off, it may stand in any. */
    private static String groupLabel(List<String> row, List<String> lowest, int column) {
        int from = column;
        int to = column + 1;
        while (from > 0 && !cell(lowest, from - 1).isEmpty()) {
            from--;
        }
        while (!cell(lowest, to).isEmpty()) {
            to++;
        }
        for (IntStream columns : from == 0
                ? List.<IntStream>of()
                : List.of(IntStream.of(column), IntStream.range(from, to), IntStream.range(1, row.size()))) {
            List<String> labels = columns.mapToObj(each -> cell(row, each))
                    .filter(label -> !label.isEmpty())
                    .distinct()
                    .toList();
            if (labels.size() == 1) {
                return labels.get(0);
            }
        }
        // A first cell that spans the header's rows names its own column alone.
        int first = from > 0 || cell(row, 0).equals(cell(lowest, 0)) ? 1 : 0;
        return IntStream.iterate(column, each -> each >= first, each -> each - 1)
                .mapToObj(each -> cell(row, each))
                .filter(label -> !label.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** Financial tables give a currency sign, or a closing bracket, a cell of its own. */
    private static List<String> tidy(List<String> cells) {
        List<String> row = new ArrayList<>(cells.stream()
                .map(cell -> Words.isBlank(cell) ? "" : Markup.oneLine(cell))
                .toList());
        for (int i = 0; i + 1 < row.size(); i++) {
            boolean sign = row.get(i).matches("\\p{Sc}") && isFigure(row.get(i + 1));
            if (sign || (isFigure(row.get(i)) && row.get(i + 1).matches("[)%]{1,2}"))) {
                row.set(i, row.get(i) + row.get(i + 1));
                row.set(i + 1, "");
            }
        }
        return row;
    }

    /** One text in the first filled cell, perhaps repeated across a merged range. */
    private static boolean isLone(List<String> row) {
        List<String> texts =
                row.stream().filter(cell -> !cell.isEmpty()).distinct().toList();
        return texts.size() == 1 && (filled(row) == 1 || (!row.get(0).isEmpty() && !isFigure(row.get(0))));
    }

    private static boolean hasFigures(List<String> row) {
        return row.stream()
                .skip(1)
                .anyMatch(cell -> isFigure(cell) && !YEAR.matcher(cell).matches());
    }

    private static boolean isFigure(String cell) {
        return cell.length() < 40 && FIGURE.matcher(cell).matches();
    }

    static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).count();
    }

    private static String cell(List<String> row, int column) {
        return column < row.size() ? row.get(column) : "";
    }
}
