package dev.plumbline.documents.formats.office;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;

/** The cells of one sheet of Excel, old or new, and which of them a person sees. */
final class SheetCells {
    private final OutlineBuilder out;
    private final NavigableMap<Integer, NavigableMap<Integer, String>> rows = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<CellAddress, Integer> lastMergedRows = new HashMap<>();
    private final BitSet hiddenRows = new BitSet();
    private final BitSet hiddenColumns = new BitSet();

    SheetCells(OutlineBuilder out) {
        this.out = out;
    }

    void hideRow(int row) {
        hiddenRows.set(row);
    }

    void hideColumns(int first, int last) {
        hiddenColumns.set(first, last + 1);
    }

    void put(int row, int column, String value) {
        if (!value.isBlank()) {
            rows.computeIfAbsent(row, each -> new TreeMap<>()).put(column, value);
        }
    }

    /** For what floats over a cell, such as a check box. */
    void putBefore(int row, int column, String value) {
        rows.computeIfAbsent(row, each -> new TreeMap<>()).merge(column, value, (own, added) -> added + " " + own);
    }

    /** White text is hidden, unless a table's style or a conditional format may give its cell a colour. */
    void hideWhite(List<CellAddress> white, List<CellRangeAddress> coloured) {
        for (CellAddress cell : white) {
            if (coloured.stream().noneMatch(range -> range.isInRange(cell))
                    && rows.getOrDefault(cell.getRow(), new TreeMap<>()).remove(cell.getColumn()) != null) {
                rows.subMap(cell.getRow(), false, lastMergedRows.getOrDefault(cell, cell.getRow()), true)
                        .values()
                        .forEach(cells -> cells.remove(cell.getColumn()));
                out.remark(OutlineBuilder.HIDDEN);
            }
        }
    }

    /** The text of a box or a shape on the sheet. */
    void note(String text) {
        if (!text.isBlank()) {
            notes.add(text);
        }
    }

    void link(int row, int column, String target) {
        rows.getOrDefault(row, new TreeMap<>()).computeIfPresent(column, (any, label) -> {
            Inline text = new Inline(out);
            text.add(label, Look.PLAIN, target);
            return text.take();
        });
    }

    /** A merged cell's value holds for each row that it spans, and hides the values that it covers. */
    void merge(CellRangeAddress range) {
        NavigableMap<Integer, NavigableMap<Integer, String>> spanned =
                rows.subMap(range.getFirstRow(), true, Math.max(range.getFirstRow(), range.getLastRow()), true);
        spanned.forEach((row, cells) -> {
            int from = range.getFirstColumn() + (row == range.getFirstRow() ? 1 : 0);
            if (cells.tailMap(from).keySet().removeIf(column -> column <= range.getLastColumn())) {
                out.remark(OutlineBuilder.HIDDEN);
            }
        });
        spanned.values().removeIf(Map::isEmpty);
        String value = rows.getOrDefault(range.getFirstRow(), Collections.emptyNavigableMap())
                .get(range.getFirstColumn());
        if (value != null) {
            lastMergedRows.put(new CellAddress(range.getFirstRow(), range.getFirstColumn()), range.getLastRow());
            spanned.values().forEach(cells -> cells.put(range.getFirstColumn(), value));
        }
    }

    /** Empty columns at the left are dropped, and a run of empty rows becomes one. */
    void addUnder(String name) {
        boolean hides = rows.keySet().removeIf(hiddenRows::get);
        for (NavigableMap<Integer, String> cells : rows.values()) {
            hides |= cells.keySet().removeIf(hiddenColumns::get);
        }
        if (hides) {
            out.remark("hidden rows or columns of the sheet '" + name + "' were left out");
        }
        rows.values().removeIf(Map::isEmpty);
        int left = rows.values().stream().mapToInt(NavigableMap::firstKey).min().orElse(0);
        List<List<String>> grid = new ArrayList<>();
        rows.forEach((number, cells) -> {
            if (!rows.containsKey(hiddenRows.previousClearBit(number - 1))) {
                grid.add(List.of());
            }
            grid.add(IntStream.rangeClosed(left, cells.lastKey())
                    .filter(column -> !hiddenColumns.get(column))
                    .mapToObj(column -> cells.getOrDefault(column, ""))
                    .toList());
        });
        if (!grid.isEmpty() || !notes.isEmpty()) {
            out.heading(2, name, null);
            Grid.read(grid, Grid.Header.UNKNOWN, null, out);
            notes.forEach(note -> out.paragraph(note, null));
        }
    }

    static void leaveOut(String name, OutlineBuilder out) {
        out.remark("the hidden sheet '" + name + "' was left out");
    }
}
