package dev.plumbline.documents.formats.outline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Parts tables that stand side by side, with an empty column between them. */
final class SideBySide {
    static final String REMARK = "the columns on either side of an empty one were taken for two tables";

    private SideBySide() {}

    /** The same cells, with each table at the right moved below its neighbour. Each part is read on its own. */
    static List<List<List<String>>> parts(List<List<String>> rows, OutlineBuilder out) {
        List<List<List<String>>> whole = cut(rows, out);
        if (whole.size() > 1) {
            return whole;
        }
        // Only some rows, between empty ones, may hold two tables.
        List<List<List<String>>> parts = new ArrayList<>();
        int done = 0;
        for (int from = 0, to = 0; to <= rows.size(); to++) {
            if (to == rows.size() || Grid.filled(rows.get(to)) == 0) {
                List<List<List<String>>> band = to - from < rows.size() ? cut(rows.subList(from, to), out) : whole;
                if (band.size() > 1) {
                    parts.add(rows.subList(done, from));
                    parts.addAll(band);
                    done = to;
                }
                from = to + 1;
            }
        }
        parts.add(rows.subList(done, rows.size()));
        return parts;
    }

    private static List<List<List<String>>> cut(List<List<String>> rows, OutlineBuilder out) {
        BitSet used = new BitSet();
        rows.forEach(row -> IntStream.range(0, row.size())
                .filter(column -> !row.get(column).isEmpty())
                .forEach(used::set));
        for (int gap = used.nextClearBit(Math.max(0, used.nextSetBit(0)));
                gap < used.length();
                gap = used.nextClearBit(used.nextSetBit(gap))) {
            List<List<String>> left = columns(rows, 0, gap);
            List<List<String>> right = columns(rows, used.nextSetBit(gap), used.length());
            List<Integer> leftRows = fullRows(left);
            List<Integer> rightRows = fullRows(right);
            if (leftRows.size() > 1
                    && rightRows.size() > 1
                    && used.get(used.nextSetBit(gap) + 1)
                    && standsAlone(right, rightRows, left, leftRows)) {
                if (leftRows.equals(rightRows)) {
                    out.remark(REMARK);
                }
                return Stream.concat(Stream.of(left), cut(right, out).stream()).toList();
            }
        }
        return List.of(rows);
    }

    /** A table names its rows in its first column, or repeats its neighbour's header. Figures after a gap are more columns of the same table. */
    private static boolean standsAlone(
            List<List<String>> right, List<Integer> rightRows, List<List<String>> left, List<Integer> leftRows) {
        List<String> names =
                rightRows.stream().skip(1).map(at -> right.get(at).get(0)).toList();
        String heading = right.get(rightRows.get(0)).get(0);
        return 2
                                * names.stream()
                                        .filter(name -> name.matches("(?s).*\\p{L}{2}.*"))
                                        .count()
                        > names.size()
                || (!heading.isEmpty()
                        && left.get(leftRows.get(0)).stream()
                                .filter(cell -> !cell.isEmpty())
                                .limit(1)
                                .anyMatch(heading::equals))
                || 2
                                * rightRows.stream()
                                        .filter(at -> Grid.filled(left.get(at)) == 0)
                                        .count()
                        >= rightRows.size();
    }

    private static List<Integer> fullRows(List<List<String>> rows) {
        return IntStream.range(0, rows.size())
                .filter(at -> Grid.filled(rows.get(at)) > 1)
                .boxed()
                .toList();
    }

    private static List<List<String>> columns(List<List<String>> rows, int from, int to) {
        return rows.stream()
                .map(row -> row.subList(Math.min(from, row.size()), Math.min(to, row.size())))
                .toList();
    }
}
