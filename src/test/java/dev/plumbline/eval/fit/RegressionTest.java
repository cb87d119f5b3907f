package dev.plumbline.eval.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Estimate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegressionTest {
    private static final Regression IDENTITY = new Regression(0, Map.of("x", 1.0), 0.5);

    private static RowSamples row(boolean label, double... signals) {
        return new RowSamples(
                new Item<>("set", "set", "id", "id", false, ""),
                List.of(new RowSamples.Sample(
                        Arrays.stream(signals).mapToObj(x -> Map.of("x", x)).toList(), label)),
                label,
                false);
    }

    /** With several signals to a row, the label says only that the statement holds for one of them. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void recoversTheWeightsThatMadeTheLabels(int signalsInARow) {
        Random random = new Random(1);
        Regression fitted = LogisticFit.of(Stream.generate(
                        () -> random.doubles(signalsInARow, 0, 20).toArray())
                .limit(5000)
                .map(xs ->
                        row(Arrays.stream(xs).anyMatch(x -> random.nextDouble() < Estimate.logistic(0.4 * x - 6)), xs))
                .toList());
        assertThat(fitted.weights().get("x")).isCloseTo(0.4, within(0.05));
        assertThat(fitted.intercept()).isCloseTo(-6, within(0.6));
    }

    @Test
    void eachThresholdKeepsItsPromise() {
        List<RowSamples> rows = IntStream.range(-10, 10)
                .mapToObj(n -> row(n >= 0, (n + 0.5) / 4))
                .toList();
        assertThat(Estimate.logit(Threshold.recall(0.8).choose(rows, IDENTITY))).isCloseTo(2.5 / 4, within(1e-6));
        assertThat(Estimate.logit(Threshold.falseAlarms(0.1).choose(rows, IDENTITY)))
                .isCloseTo(-0.5 / 4, within(1e-6));
        assertThat(Estimate.logit(Threshold.unwantedRows(0.2).choose(rows, IDENTITY)))
                .isCloseTo(-1.5 / 4, within(1e-6));
        List<RowSamples> withUnreached = Stream.concat(
                        rows.stream(),
                        Stream.generate(() -> RowSamples.of(rows.get(0).item(), List.of()))
                                .limit(10))
                .toList();
        assertThat(Estimate.logit(Threshold.unwantedRows(0.2).choose(withUnreached, IDENTITY)))
                .isCloseTo(-3.5 / 4, within(1e-6));
        assertThat(Threshold.bestF1().choose(rows, IDENTITY)).isCloseTo(0.5, within(0.03));
    }

    /** The SHA-256 of these ids begins with ca, 3e, 2e, 18, 3f and 25. */
    @Test
    void theHeldOutHalfNeverChanges() {
        assertThat(Stream.of("a", "b", "c", "d", "e", "f").map(Item::isHeldOut))
                .containsExactly(true, true, true, true, false, false);
    }
}
