package dev.plumbline.documents.formats.office;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.util.CellRangeAddress;

/** The cells of one sheet of Excel, old or new, and which of them a person sees. */
final class SheetCells {
    private final OutlineBuilder out;
    private final NavigableMap<Integer, NavigableMap<Integer, String>> rows = new TreeMap<>();
    private final BitSet hiddenRows = new BitSet();
    private final BitSet hiddenColumns = new BitSet();

    SheetCells(OutlineBuilder out) {
        this.out = out;
    }

    /** Shows each number as Excel does. */
    static DataFormatter formatter() {
        DataFormatter format = new DataFormatter(Locale.US);
        format.addFormat(
                "m/d/yy",
                new SimpleDateFormat("yyyy-MM-dd", Locale.US)); // the one format that depends on the reader's country
        format.setUseCachedValuesForFormulaCells(true);
        return format;
    }

    static Look look(Font font) {
        return font.getStrikeout() ? Look.STRUCK : font.getTypeOffset() == Font.SS_SUPER ? Look.RAISED : Look.PLAIN;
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

    void link(int row, int column, String target) {
        rows.getOrDefault(row, new TreeMap<>()).computeIfPresent(column, (any, label) -> {
            Inline text = new Inline(out);
            text.add(label, Look.PLAIN, target);
            return text.take();
        });
    }

    /** A merged cell's value holds for each row that it spans. */
    void merge(CellRangeAddress range) {
        String value = rows.getOrDefault(range.getFirstRow(), Collections.emptyNavigableMap())
                .get(range.getFirstColumn());
        if (value != null) {
            rows.subMap(range.getFirstRow(), false, range.getLastRow(), true)
                    .values()
                    .forEach(cells -> cells.putIfAbsent(range.getFirstColumn(), value));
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
        if (!grid.isEmpty()) {
            out.heading(2, name, null);
            Grid.read(grid, Grid.Header.UNKNOWN, null, out);
        }
    }

    static void leaveOut(String name, OutlineBuilder out) {
        out.remark("the hidden sheet '" + name + "' was left out");
    }
}
