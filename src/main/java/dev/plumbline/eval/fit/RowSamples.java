package dev.plumbline.eval.fit;

import static java.util.stream.Collectors.groupingBy;

import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * What one row gave for one decision.
 *
 * @param wantsYes true when the row as a whole should get a yes: its answer is faulty, or its question has an answer
 * @param gotYes true when it gets one whatever this decision says, as a draft does that gives a wrong figure
 */
record RowSamples(Item<?> item, List<Sample> samples, boolean wantsYes, boolean gotYes) {

    /** The label is true if the statement holds for any of the signals. There are several when a set says only that some claim of an answer is faulty. */
    record Sample(List<Map<String, Double>> signals, boolean label) {
        static Sample of(Signals signals, boolean label) {
            return new Sample(List.of(signals.values()), label);
        }

        double chance(Regression regression) {
            return Estimate.logistic(
                    signals.stream().mapToDouble(regression::logOdds).max().orElseThrow());
        }
    }

    /** For a decision whose threshold is chosen on the samples alone. */
    static RowSamples of(Item<?> item, List<Sample> samples) {
        return new RowSamples(item, samples, false, false);
    }

    /** Each set counts by the square root of its size, so that a large one does not drown out the others. */
    static ToDoubleFunction<RowSamples> weighing(List<RowSamples> rows, ToIntFunction<RowSamples> size) {
        Map<String, Integer> sizes =
                rows.stream().collect(groupingBy(row -> row.item().set(), Collectors.summingInt(size)));
        return row -> 1 / Math.sqrt(Math.max(1, sizes.getOrDefault(row.item().set(), 1)));
    }

    /** Within each set, the rows that want a yes count as much in all as those that do not. */
    static ToDoubleFunction<RowSamples> evening(List<RowSamples> rows) {
        Map<String, Double> wanting = rows.stream()
                .collect(groupingBy(row -> row.item().set(), Collectors.averagingInt(row -> row.wantsYes() ? 1 : 0)));
        return row -> {
            double share = wanting.getOrDefault(row.item().set(), 0.5);
            return 0.5 / (row.wantsYes() ? share : 1 - share);
        };
    }
}
