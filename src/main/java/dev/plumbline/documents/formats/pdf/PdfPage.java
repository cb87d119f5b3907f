package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Block;
import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Turns one page's lines into headings, paragraphs, lists, tables and code, by their sizes and positions. */
final class PdfPage {
    private static final Pattern BULLET = Pattern.compile("(?:[•▪◦●\\uF0B7\\uF0A7]|[-–*] |(?=[☐☑☒✓✔✗✘]))\\s*(.+)");
    private static final Pattern MARKER =
            Pattern.compile("[•▪◦●☐☑☒✓✔✗✘\\uF0B7\\uF0A7*–-]|\\(?\\w{1,3}[.)]|\\d{1,2}(?:\\.\\d{1,2}){0,3}|\\[\\d+]");
    private static final Pattern NUMBERED = Pattern.compile("(?:\\d{1,2}|[a-h])[.)] .+");

    private final List<Line> lines;
    private final int page;
    private final Setting setting;
    private final OutlineBuilder out;
    /** The header of the table that the page before ended with; else empty. */
    private final List<String> openHeader;

    /**
     * What holds for the whole document.
     *
     * @param words show whether a hyphen at a line's end is part of a word
     */
    record Setting(float bodySize, boolean hasProseFont, Set<String> words) {}

    private PdfPage(List<Line> lines, int page, Setting setting, OutlineBuilder out) {
        this.lines = lines;
        this.page = page;
        this.setting = setting;
        this.out = out;
        Block last = out.last();
        this.openHeader = last != null && last.kind() == Block.Kind.TABLE && Objects.equals(last.page(), page - 1)
                ? Layout.cells(last.lines().get(0))
                : List.of();
    }

    static void read(List<Line> lines, int number, Setting setting, OutlineBuilder out) {
        PdfPage page = new PdfPage(lines, number, setting, out);
        int next = 0;
        while (next < lines.size()) {
            int end = page.tableEnd(next);
            next = page.isCode(next) ? page.addCode(next) : end > next ? page.addTable(next, end) : page.addText(next);
        }
    }

    private boolean isCode(int at) {
        return at < lines.size() && setting.hasProseFont() && lines.get(at).fixedWidth();
    }

    /** Each cell goes to the column of letters in which it was drawn. */
    private int addCode(int from) {
        int to = from + 1;
        while (isCode(to)) {
            to++;
        }
        double margin = lines.subList(from, to).stream()
                .mapToDouble(line -> line.cells().get(0).left)
                .min()
                .orElseThrow();
        Cell first = lines.get(from).cells().get(0);
        double pitch = Math.max(1, (first.right - first.left) / first.text().length());
        out.code(
                lines.subList(from, to).stream()
                        .map(line -> {
                            StringBuilder text = new StringBuilder();
                            for (Cell cell : line.cells()) {
                                int column = (int) Math.min(200, Math.round((cell.left - margin) / pitch));
                                text.append(" ".repeat(Math.max(text.isEmpty() ? 0 : 1, column - text.length())))
                                        .append(cell.text());
                            }
                            return text.toString();
                        })
                        .collect(joining("\n")),
                page);
        return to;
    }

    private static boolean isRow(Line line) {
        String first = line.cells().get(0).text();
        boolean listed = MARKER.matcher(first).matches() && !first.matches("\\d+");
        return line.cells().stream().skip(listed ? 2 : 1).anyMatch(cell -> cell.clear);
    }

    /** A table is two or more lines of several cells, with at most three wrapped lines between one and the next. */
    private int tableEnd(int from) {
        if (!isRow(lines.get(from))) {
            return from;
        }
        int last = from;
        for (int at = from + 1;
                at < lines.size()
                        && at <= last + 4
                        && Math.abs(lines.get(at).y() - lines.get(at - 1).y())
                                < 4.5 * lines.get(at).size();
                at++) {
            if (isRow(lines.get(at))) {
                last = at;
            } else if (!isWrapped(lines.get(at), lines.get(last))) {
                break;
            }
        }
        int end = last + 1;
        while (end < lines.size()
                && lines.get(end).y() - lines.get(end - 1).y()
                        < (lines.get(end).cells().get(0).left
                                                > lines.get(last).cells().get(0).right
                                        ? 2
                                        : 1.35)
                                * lines.get(end).size()
                && lines.get(end).y() > lines.get(last).y()
                && isWrapped(lines.get(end), lines.get(last))) {
            end++;
        }
        return last > from || (from == 0 && lines.get(0).cells().size() == openHeader.size()) ? end : from;
    }

    /** It lies within one column: under one cell, or, since justified text falls into several, no wider than a cell above it. */
    private static boolean isWrapped(Line line, Line row) {
        double left = line.cells().get(0).left;
        List<Cell> above = row.cells().stream()
                .filter(cell -> cell.left < line.last().right && cell.right > left)
                .toList();
        return above.size() <= 1
                || (line.cells().size() == 1
                        && above.size() == 2
                        && !above.get(1).clear
                        && line.last().right - left <= above.get(1).right - above.get(1).left);
    }

    private int addTable(int from, int to) {
        List<Line> table = lines.subList(from, to);
        // Justified text in a cell makes a line look wider than the table is, so the usual width counts, not the
        // greatest.
        List<Integer> widths = table.stream()
                .filter(PdfPage::isRow)
                .map(line -> line.cells().size())
                .toList();
        int width = Math.max(
                widths.get(0),
                Collections.max(
                        widths,
                        Comparator.<Integer>comparingInt(each -> Collections.frequency(widths, each))
                                .thenComparing(each -> each)));
        List<Cell> columns = table.stream()
                .map(Line::cells)
                .filter(cells -> cells.size() == width)
                .limit(2)
                .reduce((header, row) -> row)
                .orElseThrow();
        List<List<String>> rows = new ArrayList<>();
        for (Line line : table) {
            boolean continues = !rows.isEmpty() && (!isRow(line) || (isRunOn(line) && !isRunOn(table.get(0))));
            if (!continues) {
                rows.add(new ArrayList<>(Collections.nCopies(columns.size(), "")));
            }
            List<String> row = rows.get(rows.size() - 1);
            for (int i = 0; i < line.cells().size(); i++) {
                int column = line.cells().size() == columns.size()
                        ? i
                        : nearest(columns, line.cells().get(i));
                row.set(column, join(row.get(column), line.cells().get(i).text()));
            }
        }
        if (Cell.isRightToLeft(rows.toString())) {
            rows.forEach(Collections::reverse);
        }
        if (from == 0 && continuesTable(rows)) {
            rows.add(0, openHeader);
            Grid.read(
                    rows, String.join("", openHeader).isEmpty() ? Grid.Header.NONE : Grid.Header.FIRST_ROW, page, out);
        } else if (rows.size() == 1 || isProse(rows)) { // short columns of text, side by side
            IntStream.range(0, width)
                    .forEach(column -> out.paragraph(
                            rows.stream().map(row -> row.get(column)).reduce("", this::join), page));
        } else {
            Grid.read(rows, Grid.Header.UNKNOWN, page, out);
        }
        return to;
    }

    /** Rows of the same width go on from the page before, unless their first is a header: the same one, a bold one, or words above figures. */
    private boolean continuesTable(List<List<String>> rows) {
        boolean hasFigures = rows.stream().skip(1).flatMap(List::stream).anyMatch(cell -> cell.matches("\\P{L}*\\d.*"));
        boolean isHeader = lines.get(0).bold()
                || openHeader.stream().filter(name -> !name.isEmpty()).anyMatch(rows.get(0)::contains)
                || (hasFigures
                        && !Grid.startsWithData(rows)
                        && rows.get(0).stream().noneMatch(cell -> cell.matches(".*\\d.*")));
        return rows.get(0).size() == openHeader.size() && !isHeader;
    }

    /** No table has a header that is all long phrases, of which some go on in the row below. */
    private static boolean isProse(List<List<String>> rows) {
        return rows.get(0).stream().allMatch(cell -> Words.count(cell) >= 5)
                && rows.get(1).stream().anyMatch(cell -> cell.matches("\\p{Ll}.*"));
    }

    private static boolean isRunOn(Line line) {
        return line.cells().stream().allMatch(cell -> cell.text().matches("\\p{Ll}.*"));
    }

    private static int nearest(List<Cell> columns, Cell cell) {
        return IntStream.range(0, columns.size())
                .boxed()
                .max(Comparator.comparingDouble(
                        i -> Math.min(columns.get(i).right, cell.right) - Math.max(columns.get(i).left, cell.left)))
                .orElseThrow();
    }

    private int addText(int from) {
        Line first = lines.get(from);
        String text = first.text();
        int next = from + 1;
        while (next < lines.size()
                && tableEnd(next) == next
                && !(isCode(next) && (isCode(next + 1) || text.matches(".*[.:]")))
                && runsOn(lines.get(next - 1), lines.get(next))) {
            text = join(text, lines.get(next++).text());
        }
        float bodySize = setting.bodySize();
        Matcher bullet = BULLET.matcher(text);
        boolean large = first.size() >= 1.15 * bodySize;
        if ((large || (first.bold() && first.size() >= 0.95 * bodySize && !text.matches(".*[.,;:]")))
                && Words.count(text) <= 20
                && text.matches(".*\\p{L}{3}.*")) {
            out.heading(first.size() >= 1.5 * bodySize ? 1 : large ? 2 : 3, text, page);
        } else if (bullet.matches() || NUMBERED.matcher(text).matches()) {
            out.line(bullet.matches() ? "- " + bullet.group(1) : text, page);
        } else {
            out.paragraph(text, page);
        }
        return next;
    }

    private static boolean runsOn(Line line, Line next) {
        float step = next.y() - line.y();
        boolean ended = line.text().matches(".*[.!?:][\"”’)]*");
        if (line.bold() != next.bold()
                || Math.abs(line.size() - next.size()) > 0.1 * line.size()
                || BULLET.matcher(next.text()).matches()
                || (NUMBERED.matcher(next.text()).matches()
                        && (ended || NUMBERED.matcher(line.text()).matches()))) {
            return false;
        }
        if (step < 0 || step > 1.7 * line.size()) { // another column, or wide spacing
            return !ended && next.text().matches("\\p{Ll}.*");
        }
        return !ended || next.cells().get(0).left <= line.cells().get(0).left + 0.5 * line.size();
    }

    private String join(String text, String next) {
        if (!text.matches("(?s).*\\p{L}[-\\u00AD]")) {
            return text.isEmpty() || next.isEmpty()
                    ? text + next
                    : StringUtils.chop(text)
                            + Words.withoutWrapping(StringUtils.right(text, 1) + " " + next.charAt(0))
                            + next.substring(1);
        }
        String head = text.substring(0, text.length() - 1);
        String before = head.substring(head.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT);
        String after = next.replaceFirst("(?s)\\P{L}.*", "");
        Set<String> words = setting.words();
        boolean compound = !after.matches("\\p{Ll}+")
                || (!words.contains(before + after) && words.contains(before) && words.contains(after));
        return (compound ? text : head) + next;
    }
}
