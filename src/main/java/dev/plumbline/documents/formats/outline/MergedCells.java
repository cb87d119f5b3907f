package dev.plumbline.documents.formats.outline;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays out cells that span rows and columns, so that every value stays under its own header. */
public final class MergedCells {
    private static final int LARGEST_SPAN = 200;

    private final List<List<@Nullable String>> rows = new ArrayList<>();
    private int row = -1;

    public void startRow() {
        row++;
    }

    /** A cell is repeated down the rows that it spans. Across columns only words are, since a figure counts once. */
    public void add(String text, int rowSpan, int columnSpan) {
        List<@Nullable String> current = rowAt(row);
        int column = current.contains(null) ? current.indexOf(null) : current.size();
        boolean label = text.codePoints().anyMatch(Character::isLetter)
                ? row < 3 && column > 0
                : text.strip().matches("(?:19|20)\\d\\d");
        for (int down = 0; down < Math.max(1, Math.min(rowSpan, LARGEST_SPAN)); down++) {
            List<@Nullable String> cells = rowAt(row + down);
            for (int across = 0; across < Math.max(1, Math.min(columnSpan, LARGEST_SPAN)); across++) {
                while (cells.size() <= column + across) {
                    cells.add(null);
                }
                cells.set(column + across, across == 0 || label ? text : "");
            }
        }
    }

    /** Adds the continuation of the cell above. */
    public void addAbove(int columnSpan) {
        int column = rowAt(row).size();
        add(
                row > 0 && column < rowAt(row - 1).size()
                        ? requireNonNullElse(rowAt(row - 1).get(column), "")
                        : "",
                1,
                columnSpan);
    }

    public void addTo(OutlineBuilder out, Grid.Header header, @Nullable Integer page) {
        Grid.read(
                rows.stream()
                        .limit(row + 1L)
                        .map(cells -> cells.stream()
                                .map(cell -> requireNonNullElse(cell, ""))
                                .toList())
                        .toList(),
                header,
                page,
                out);
    }

    private List<@Nullable String> rowAt(int index) {
        while (rows.size() <= index) {
            rows.add(new ArrayList<>());
        }
        return rows.get(index);
    }
}
