package dev.plumbline.tabular.query;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the rows that add up other rows by their arithmetic, whatever they are called. */
final class TotalRows {
    /** With this many figures above it, a last row that is near their sum is not so by chance. */
    private static final int MANY = 8;

    private static final double NEAR = 0.02;

    /** Rows are numbered from 1. */
    record Row(int number, List<String> cells, List<Optional<Amount>> amounts) {
        double value(int column) {
            return amounts.get(column).map(Amount::value).orElse(0.0);
        }

        boolean isBlank(int column) {
            return Column.isBlank(cells.get(column));
        }
    }

    /** What some rows add up to, in each column. */
    private static final class Sums {
        final double[] values;
        final double[] rounding;
        final int[] figures;
        final int[] filled;
        int rows;

        Sums(int width) {
            values = new double[width];
            rounding = new double[width];
            figures = new int[width];
            filled = new int[width];
        }

        void add(Row row, int sign) {
            rows += sign;
            for (int i = 0; i < values.length; i++) {
                values[i] += sign * row.value(i);
                rounding[i] += sign
                        * row.amounts()
                                .get(i)
                                .map(amount -> amount.step() < 1 ? amount.step() / 2 : 0)
                                .orElse(0.0);
                figures[i] += row.value(i) == 0 ? 0 : sign;
                filled[i] += row.isBlank(i) ? 0 : sign;
            }
        }

        /** The cells that the row leaves empty, though each of these rows fills them. */
        long gapsIn(Row row) {
            return IntStream.range(0, values.length)
                    .filter(i -> rows > 0 && filled[i] == rows && row.isBlank(i))
                    .count();
        }

        /** A round or a small sum needs a second sign, since 100 and 200 are often followed by 300. */
        boolean areIn(Row row, boolean isAtAnEnd) {
            int[] own = IntStream.range(0, values.length)
                    .filter(i -> row.value(i) != 0)
                    .toArray();
            int[] sums = IntStream.of(own)
                    .filter(i -> figures[i] >= 2
                            && Math.abs(row.value(i) - values[i])
                                    <= Math.max(
                                            rounding[i] + 1e-9,
                                            isAtAnEnd && figures[i] >= MANY ? NEAR * Math.abs(values[i]) : 0))
                    .toArray();
            boolean isTelling = IntStream.of(sums)
                    .anyMatch(i -> (isAtAnEnd && figures[i] >= MANY && Math.abs(values[i]) > 2 * figures[i])
                            || (figures[i] >= 3
                                    && BigDecimal.valueOf(row.value(i))
                                                    .stripTrailingZeros()
                                                    .precision()
                                            >= 4));
            return isTelling
                    || (2 * sums.length > own.length
                            && (gapsIn(row) > 0
                                    || (isAtAnEnd
                                            && IntStream.of(sums)
                                                    .anyMatch(i ->
                                                            figures[i] >= 3 && Math.abs(values[i]) > figures[i]))));
        }

        /** As the subtotal of a group of one does. */
        boolean areRepeatedBy(Row row) {
            return rows == 1
                    && gapsIn(row) > 0
                    && row.amounts().stream().anyMatch(Optional::isPresent)
                    && IntStream.range(0, values.length)
                            .allMatch(i -> row.amounts().get(i).isEmpty() || row.value(i) == values[i]);
        }
    }

    private final Sums everything;
    private final Sums withoutTotals;
    private final List<Row> candidates = new ArrayList<>();
    private Sums group;
    private @Nullable Row first;
    private List<String> lastOtherRow = List.of();
    private boolean endsInATotal;

    TotalRows(int width) {
        everything = new Sums(width);
        withoutTotals = new Sums(width);
        group = new Sums(width);
    }

    /** Call it for each row in turn. A subtotal adds up the rows since the one before. */
    void see(Row row, boolean isLast) {
        first = first == null ? row : first;
        if (isLast && everything.areIn(row, true)) {
            candidates.clear(); // it would be larger, had any row above it been a subtotal
        }
        endsInATotal = group.areIn(row, isLast)
                || group.areRepeatedBy(row)
                || withoutTotals.areIn(row, isLast)
                || (isLast && everything.areIn(row, true));
        everything.add(row, 1);
        if (endsInATotal) {
            candidates.add(row);
            group = new Sums(row.cells().size());
        } else {
            withoutTotals.add(row, 1);
            group.add(row, 1);
            lastOtherRow = row.cells();
        }
    }

    /** Call it once, after the last row. Where one group has a subtotal so does the last, and else the total may be on top. */
    List<Row> found() {
        if (endsInATotal || candidates.size() > 2 || first == null) {
            return candidates;
        }
        everything.add(first, -1);
        return everything.areIn(first, true) ? List.of(first) : List.of();
    }

    List<String> lastOtherRow() {
        return lastOtherRow;
    }
}
