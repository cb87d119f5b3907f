package dev.plumbline.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.audit.Agreement;
import dev.plumbline.base.Interval;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.eval.calibrate.JudgedLabel;
import dev.plumbline.eval.calibrate.Label;
import dev.plumbline.eval.calibrate.Proposer;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArithmeticTest {
    @Test
    void kappaMatchesTheTextbookCase() {
        List<String> rows = Stream.of("yy ".repeat(20), "yn ".repeat(5), "ny ".repeat(10), "nn ".repeat(15))
                .flatMap(text -> Words.of(text).stream())
                .toList();

        Agreement found = Agreement.of(rows, row -> row.startsWith("y"), row -> row.endsWith("y"));

        assertThat(found.agreement()).isEqualTo(0.7);
        assertThat(found.kappa()).isCloseTo(0.4, within(1e-12));
        assertThat(found.kappaInterval().low()).isBetween(0.1, 0.15);
    }

    @Test
    void aPerfectScoreOnFewRowsStillHasAWideInterval() {
        assertThat(Interval.ofShare(10, 10).low()).isCloseTo(0.7225, within(1e-4));
        assertThat(Interval.ofMean(new double[] {0.2, 0.4, 0.6}, 0).high()).isCloseTo(0.8968, within(1e-4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            You get **12** Weeks.   | 12 weeks | true
            You get 112 weeks.      | 12 weeks | false
            You get 1.12 weeks.     | 12 weeks | false
            The cap is 240.         | 240      | true
            The cap is 240,000.     | 240      | false
            See the policy. [1]     | 1        | false
            """)
    void numbersMatchWhole(String answer, String expected, boolean right) {
        Example row = DataSet.read(
                        Json.bytes(Map.of("question", "How many?", "must_contain", List.of(List.of(expected)))), true)
                .get(0);

        assertThat(row.missingFrom(answer).isEmpty()).isEqualTo(right);
    }

    @Test
    void theThresholdGoesBetweenTheClassesAndStaysWhenItAlreadyDoes() {
        List<JudgedLabel> verdicts = Stream.of(0.1, 0.2, 0.3, 0.4)
                .map(risk -> new JudgedLabel(
                        new Label(1, null, Samples.request("a"), risk > 0.25),
                        Check.of(
                                List.of(new CheckedClaim("a", 0, 1, Support.SUPPORTED, "", List.of(), risk, null)),
                                List.of(),
                                "test",
                                1),
                        null))
                .toList();

        assertThat(Proposer.threshold(verdicts, 0.5)).isEqualTo(0.26);
        assertThat(Proposer.threshold(verdicts, 0.22)).isEqualTo(0.22);
    }
}
