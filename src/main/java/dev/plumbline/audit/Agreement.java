package dev.plumbline.audit;

import dev.plumbline.base.Interval;
import java.util.Collection;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How far a judge agrees with people about which answers are hallucinated.
 *
 * @param kappa Cohen's (1960); null when it is undefined, and then {@code kappaReason} says why
 * @param kappaInterval 95%: Wilson's interval for the agreement, put through kappa's formula
 */
public record Agreement(
        @Nullable Double agreement,
        @Nullable Double kappa,
        @Nullable String kappaReason,
        @Nullable Interval kappaInterval,
        Confusion confusion) {
    /** "Positive" is hallucinated, and people are taken to be right. */
    public record Confusion(int truePositives, int falsePositives, int falseNegatives, int trueNegatives) {
        public int total() {
            return truePositives + falsePositives + falseNegatives + trueNegatives;
        }
    }

    public static <T> Agreement of(Collection<T> rows, Predicate<T> byPeople, Predicate<T> byJudge) {
        int[] cells = new int[4];
        rows.forEach(row -> cells[(byJudge.test(row) ? 0 : 2) + (byPeople.test(row) ? 0 : 1)]++);
        Confusion confusion = new Confusion(cells[0], cells[1], cells[2], cells[3]);
        int total = confusion.total();
        if (total == 0) {
            return new Agreement(null, null, "Undefined: no row has both a label and a verdict.", null, confusion);
        }
        int agreed = confusion.truePositives() + confusion.trueNegatives();
        if (confusion.truePositives() == total || confusion.trueNegatives() == total) {
            return new Agreement(
                    1.0,
                    null,
                    "Undefined: people and the judge put every row in the same class, so chance alone would agree as well. Label some rows of the other class.",
                    null,
                    confusion);
        }
        // In whole numbers, so that agreement by chance gives exactly 0.
        long people = (long) confusion.truePositives() + confusion.falseNegatives();
        long judge = (long) confusion.truePositives() + confusion.falsePositives();
        long byChance = people * judge + (total - people) * (total - judge);
        DoubleUnaryOperator kappa =
                count -> Math.max(-1, (count * total - byChance) / ((long) total * total - byChance));
        Interval share = Interval.ofShare(agreed, total);
        return new Agreement(
                (double) agreed / total,
                kappa.applyAsDouble(agreed),
                null,
                new Interval(kappa.applyAsDouble(share.low() * total), kappa.applyAsDouble(share.high() * total)),
                confusion);
    }
}
