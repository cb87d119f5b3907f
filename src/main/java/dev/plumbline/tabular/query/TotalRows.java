package dev.plumbline.tabular.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells the rows that add up other rows by their arithmetic, whatever they are called. */
final class TotalRows {
    /** With this many rows above it, a last row that is near their sum is not so by chance. */
    private static final int MANY = 8;

    private static final double NEAR = 0.02;

    /** What some rows add up to, in each column. */
    private static final class Sums {
        final double[] values;
        final double[] rounding;
        final int[] filled;
        int rows;

        Sums(int width) {
            values = new double[width];
            rounding = new double[width];
            filled = new int[width];
        }

        void add(List<String> cells, List<Optional<Amount>> amounts, int sign) {
            rows += sign;
            for (int i = 0; i < values.length; i++) {
                values[i] += sign * amounts.get(i).map(Amount::value).orElse(0.0);
                rounding[i] += sign
                        * amounts.get(i)
                                .map(amount -> amount.step() < 1 ? amount.step() / 2 : 0)
                                .orElse(0.0);
                filled[i] += Column.isBlank(cells.get(i)) ? 0 : sign;
            }
        }

        /** Most of its figures must be the sums, and a small sum needs a second sign, since 1 and 2 are often followed by 3. */
        boolean areIn(List<String> cells, List<Optional<Amount>> amounts, boolean isAtAnEnd) {
            boolean hasGap = rows > 0
                    && IntStream.range(0, values.length)
                            .anyMatch(i -> filled[i] == rows && Column.isBlank(cells.get(i)));
            boolean isLoose = isAtAnEnd && rows >= MANY;
            int[] figures = IntStream.range(0, values.length)
                    .filter(i ->
                            amounts.get(i).filter(amount -> amount.value() != 0).isPresent())
                    .toArray();
            int[] sums = IntStream.of(figures)
                    .filter(i -> Math.abs(amounts.get(i).orElseThrow().value() - values[i])
                            <= Math.max(rounding[i] + 1e-9, isLoose ? NEAR * Math.abs(values[i]) : 0))
                    .toArray();
            boolean isLarge = IntStream.of(sums)
                    .anyMatch(i -> Math.abs(values[i])
                            >= 100 * amounts.get(i).orElseThrow().step());
            if (sums.length == 0
                    || (2 * sums.length <= figures.length
                            && !(isLoose && isLarge)
                            && !(hasGap && isLarge && rows > 2))) {
                return false;
            }
            return (hasGap && rows >= 2)
                    || (isLarge && rows >= 3)
                    || (isAtAnEnd && rows >= 3 && IntStream.of(sums).anyMatch(i -> Math.abs(values[i]) > rows));
        }
    }

    private final Sums all;
    private Sums group;
    private boolean hasSubtotals;

    TotalRows(int width) {
        all = new Sums(width);
        group = new Sums(width);
    }

    /** Call it for each row in turn. A subtotal adds up the rows since the one before. */
    boolean isTotal(List<String> cells, List<Optional<Amount>> amounts, boolean isLast) {
        if (group.areIn(cells, amounts, isLast)
                || repeatsALoneRow(cells, amounts)
                || (hasSubtotals && all.areIn(cells, amounts, isLast))) {
            group = new Sums(cells.size());
            hasSubtotals = true;
            return true;
        }
        all.add(cells, amounts, 1);
        group.add(cells, amounts, 1);
        return false;
    }

    /** The subtotal of a group of one. */
    private boolean repeatsALoneRow(List<String> cells, List<Optional<Amount>> amounts) {
        return group.rows == 1
                && IntStream.range(0, cells.size())
                                .filter(i -> group.filled[i] == 1 && Column.isBlank(cells.get(i)))
                                .count()
                        >= (hasSubtotals ? 1 : 2)
                && amounts.stream().anyMatch(Optional::isPresent)
                && IntStream.range(0, cells.size())
                        .allMatch(i -> amounts.get(i)
                                .map(amount -> amount.value() == group.values[i])
                                .orElse(true));
    }

    /** Call it after the last row: some tables have their total on top. */
    boolean isTotalOfTheRest(List<String> cells, List<Optional<Amount>> amounts) {
        all.add(cells, amounts, -1);
        return all.areIn(cells, amounts, true);
    }
}
