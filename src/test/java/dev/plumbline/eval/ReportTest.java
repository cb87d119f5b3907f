package dev.plumbline.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.eval.report.RunComparison;
import dev.plumbline.llm.Budget;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    /** A right answer took two rewrites, and a wrong one none. */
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
                new Answer.Usage(right ? 2 : 0, 0, 0, 0, null, 1),
                Budget.Spent.NOTHING,
                null,
                null);
    }

    @Test
    void theCheckersLlmCountsAsTheJudgeWhereThereIsNoOther() {
        assertThatThrownBy(() -> RunComparison.requireOneJudge(
                        Map.of("llm.roles.checker", "a"), Map.of("llm.roles.checker", "b")))
                .hasMessageContaining("llm.roles.checker is a in the first, and b in the second");
        assertThatNoException()
                .isThrownBy(() -> RunComparison.requireOneJudge(
                        Map.of("llm.roles.judge", "j", "llm.roles.checker", "a"), Map.of("llm.roles.judge", "j")));
    }

    @Test
    void rewritesAreCountedAlsoWhereTheSettingsGiveNoBound() {
        Report report = Report.of(
                "rows",
                Map.of(),
                MetricPlan.of(List.of(), List.of()),
                List.of(row(0.9, true, true), row(0.9, true, false)));

        assertThat(report.rewrites())
                .containsExactly(
                        new Report.Rewrites(0, 1, 0), new Report.Rewrites(1, 0, 0), new Report.Rewrites(2, 1, 1));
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
