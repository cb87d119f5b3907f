package dev.plumbline.eval.fit;

import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Estimate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A rule that chooses a decision's threshold, given its fitted weights. */
@FunctionalInterface
interface Threshold {
    double choose(List<RowSamples> rows, Regression regression);

    /** For a decision that only orders, or that says yes when that is the likelier. */
    static Threshold none() {
        return (rows, regression) -> regression.threshold();
    }

    /** This share of the samples whose statement is true gets a yes. */
    static Threshold recall(double share) {
        return passing(share, RowSamples.Sample::label);
    }

    /** This share of the samples whose statement is false gets a yes. */
    static Threshold falseAlarms(double share) {
        return passing(share, sample -> !sample.label());
    }

    /** This share of the rows that want no yes have a sample that gets one. A row that never came to the decision counts too. */
    static Threshold unwantedRows(double share) {
        return (rows, regression) -> {
            List<RowSamples> unwanted =
                    rows.stream().filter(row -> !row.wantsYes()).toList();
            ToDoubleFunction<RowSamples> weight = RowSamples.weighing(unwanted, row -> 1);
            NavigableMap<Double, Double> weights = new TreeMap<>(Comparator.reverseOrder());
            unwanted.forEach(row -> row.samples().stream()
                    .mapToDouble(sample -> sample.chance(regression))
                    .max()
                    .ifPresent(highest -> weights.merge(highest, weight.applyAsDouble(row), Double::sum)));
            return reaching(share * unwanted.stream().mapToDouble(weight).sum(), weights, regression);
        };
    }

    /** This share of all samples gets a yes. */
    static Threshold passing(double share) {
        return passing(share, sample -> true);
    }

    private static Threshold passing(double share, Predicate<RowSamples.Sample> counted) {
        return (rows, regression) -> {
            ToDoubleFunction<RowSamples> weight = RowSamples.weighing(
                    rows, row -> (int) row.samples().stream().filter(counted).count());
            NavigableMap<Double, Double> weights = new TreeMap<>(Comparator.reverseOrder());
            rows.forEach(row -> row.samples().stream()
                    .filter(counted)
                    .forEach(sample ->
                            weights.merge(sample.chance(regression), weight.applyAsDouble(row), Double::sum)));
            return reaching(
                    share
                            * weights.values().stream()
                                    .mapToDouble(Double::doubleValue)
                                    .sum(),
                    weights,
                    regression);
        };
    }

    /** The chance at which the weights, from the highest chance down, add up to the amount; the lowest if they never do. */
    private static double reaching(double amount, NavigableMap<Double, Double> weights, Regression regression) {
        double left = amount;
        for (Map.Entry<Double, Double> each : weights.entrySet()) {
            left -= each.getValue();
            if (left <= 1e-9) {
                return each.getKey();
            }
        }
        return weights.isEmpty() ? regression.threshold() : weights.lastKey();
    }

    /**
     * The best F1, where a row gets a yes when any of its samples does, and the yes is right if the statement is true of
     * its likeliest sample. F1 is jagged on a few hundred rows, so a row near the threshold counts as partly on each side.
     */
    static Threshold bestF1() {
        return (rows, regression) -> {
            ToDoubleFunction<RowSamples> weight = RowSamples.weighing(rows, row -> 1);
            NavigableMap<Double, Counts> byLogOdds = new TreeMap<>();
            IntStream.rangeClosed(-120, 60).forEach(step -> byLogOdds.put(step / 20.0, new Counts()));
            for (RowSamples row : rows) {
                Optional<RowSamples.Sample> likeliest =
                        row.samples().stream().max(Comparator.comparingDouble(sample -> sample.chance(regression)));
                double logOdds = row.gotYes()
                        ? Double.POSITIVE_INFINITY
                        : likeliest
                                .map(sample -> Estimate.logit(sample.chance(regression)))
                                .orElse(Double.NEGATIVE_INFINITY);
                boolean right = likeliest.filter(RowSamples.Sample::label).isPresent();
                byLogOdds.forEach((threshold, counts) -> counts.add(
                        weight.applyAsDouble(row),
                        Estimate.logistic((logOdds - threshold) / Counts.BLUR),
                        row.wantsYes(),
                        right));
            }
            return Estimate.logistic(Collections.max(
                            byLogOdds.entrySet(),
                            Comparator.comparingDouble(each -> each.getValue().f1()))
                    .getKey());
        };
    }

    /** The weights of the rows that want a yes, that get one, and that get a right one. */
    final class Counts {
        /** In log-odds. */
        private static final double BLUR = 0.2;

        private double wanted;

        private double yesGiven;
        private double yesRight;

        private void add(double weight, double yes, boolean wantsYes, boolean right) {
            wanted += wantsYes ? weight : 0;

            yesGiven += weight * yes;
            yesRight += right ? weight * yes : 0;
        }

        private double f1() {
            return 2 * yesRight / (wanted + yesGiven);
        }
    }
}
