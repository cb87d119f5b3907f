package dev.plumbline.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.answer.Status;
import dev.plumbline.llm.Budget;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConfidenceCurveTest {
    private static ScoredRow row(Double confidence, boolean answerable, boolean right) {
        return new ScoredRow(
                "id",
                1,
                null,
                "?",
                answerable,
                null,
                Status.ANSWERED,
                "",
                confidence,
                List.of(),
                answerable ? Map.of(Metric.CORRECTNESS.label(), Score.of(right, "")) : Map.of(),
                List.of(),
                null,
                Budget.Spent.NOTHING,
                null,
                null);
    }

    @Test
    void eachThresholdCountsWhatItWouldDeliver() {
        ConfidenceCurve curve = ConfidenceCurve.of(
                List.of(row(0.9, true, true), row(0.9, true, false), row(0.3, false, true), row(null, true, false)));

        assertThat(curve.points()).contains(new ConfidenceCurve.Point(0.3, 3, 1), new ConfidenceCurve.Point(0.4, 2, 1));
        assertThat(curve.calibrationError()).isCloseTo((0.8 + 0.3) / 3, within(0.001));
        assertThat(ConfidenceCurve.of(List.of(row(null, true, false)))).isNull();
    }
}
