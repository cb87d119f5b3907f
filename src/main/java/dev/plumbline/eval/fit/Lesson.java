package dev.plumbline.eval.fit;

import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Decision;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * How one decision is fitted: where its samples come from, and the rule for its threshold.
 *
 * @param dearest the dearest model that is loaded while the samples are taken
 * @param rows for each training row, the work that runs the product on it and labels the signals
 * @param isByRow true when a row's chance is the highest of its samples', as an answer's risk is that of its riskiest claim
 */
record Lesson(
        Trials.Key key,
        ModelRole dearest,
        Threshold threshold,
        List<Function<Recorder, RowSamples>> rows,
        boolean isByRow) {

    /** Runs product code, and returns its result with what this lesson's decision saw. */
    interface Recorder {
        <R> Trials.Recorded<R> record(Supplier<R> work);
    }

    static <T> Lesson of(
            Decision decision,
            ModelRole role,
            Threshold threshold,
            List<Item<T>> items,
            BiFunction<Item<T>, Recorder, RowSamples> sample) {
        return new Lesson(
                new Trials.Key(decision, role),
                role,
                threshold,
                items.stream()
                        .filter(item -> !item.isHeldOut())
                        .<Function<Recorder, RowSamples>>map(item -> recorder -> sample.apply(item, recorder))
                        .toList(),
                false);
    }

    /** For a decision that is only made when a dearer model than its own is there. */
    Lesson beside(ModelRole dearer) {
        return new Lesson(key, dearer, threshold, rows, isByRow);
    }

    Lesson byRow() {
        return new Lesson(key, dearest, threshold, rows, true);
    }

    /** Empty unless there are samples of both kinds. */
    Optional<Regression> fit(List<RowSamples> samples) {
        if (samples.stream()
                        .flatMap(row -> row.samples().stream())
                        .map(RowSamples.Sample::label)
                        .distinct()
                        .count()
                < 2) {
            return Optional.empty();
        }
        Regression weights = isByRow ? LogisticFit.ofRows(samples) : LogisticFit.of(samples);
        double chosen = Math.max(1e-6, Math.min(0.999, threshold.choose(samples, weights)));
        return Optional.of(new Regression(weights.intercept(), weights.weights(), LogisticFit.round(chosen)));
    }
}
