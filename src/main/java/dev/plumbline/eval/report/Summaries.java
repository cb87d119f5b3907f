package dev.plumbline.eval.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.FormatMethod;
import dev.plumbline.audit.Agreement;
import dev.plumbline.base.Interval;
import dev.plumbline.base.Json;
import dev.plumbline.eval.ConfidenceCurve;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.calibrate.CalibrationReport;
import dev.plumbline.text.Markup;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Results as text for a terminal. */
public final class Summaries {
    private Summaries() {}

    public static String of(Report report, QualityGate.Result gate) {
        StringBuilder text = new StringBuilder();
        report.metrics()
                .forEach((metric, mean) -> text.append(
                        mean.mean() == null
                                ? line("%-20s %s", metric, String.valueOf(mean.note()))
                                : line(
                                        "%-20s %.3f  %s  n=%-4d %s",
                                        metric,
                                        mean.mean(),
                                        range(mean.interval()),
                                        mean.scored(),
                                        String.valueOf(mean.band()))));
        text.append("\n");
        if (!report.rewrites().isEmpty()) {
            text.append(line(
                    "Answered after rewrites: %s",
                    report.rewrites().stream()
                            .map(each -> each.answered() + " after " + each.rewrites())
                            .collect(joining(", "))));
            text.append(line(
                    "Latency in ms: %s. LLM calls: %d",
                    report.latencyMillis(), report.usage().llmCalls()));
        }
        ConfidenceCurve curve = report.confidence();
        if (curve != null) {
            text.append(line(
                    "Right of delivered, by min-confidence: %s. Calibration error %.2f",
                    curve.points().stream()
                            .map(each -> each.minConfidence() + ": " + each.right() + "/" + each.delivered())
                            .collect(joining(", ")),
                    curve.calibrationError()));
        }
        report.diagnosis().stream()
                .limit(1)
                .forEach(each -> text.append(
                        line("Fix %s first (%d rows). %s", each.stage().label(), each.rows(), each.advice())));
        report.rows().stream()
                .filter(row -> row.error() != null)
                .limit(5)
                .forEach(row -> text.append(line("Row %d: %s", row.row(), String.valueOf(row.error()))));
        text.append(line("%s.", report.tally()));
        gate.conditions().stream()
                .filter(each -> !each.passed())
                .forEach(each -> text.append(line("FAILED: %s (%s)", each.name(), each.detail())));
        return text.append(gate.passed() ? "The gate passes." : "The gate does not pass.")
                .toString();
    }

    public static String of(RunComparison comparison) {
        StringBuilder text = new StringBuilder(line(
                "%d rows are paired; %d are only in the first run, %d only in the second.",
                comparison.paired(), comparison.onlyBefore(), comparison.onlyAfter()));
        comparison.settings().forEach((name, change) -> text.append(line("%s: %s", name, change)));
        text.append("\n");
        comparison
                .metrics()
                .forEach((metric, difference) ->
                        text.append(line("%-20s %s  %s", metric, of(difference), difference.verdict())));
        text.append(line(
                "%n%d rows changed. %d turned from right to wrong.",
                comparison.changed().size(), comparison.turnedWrong().size()));
        comparison
                .changed()
                .forEach(row -> text.append(line(
                        "%s  %s%n    %s",
                        row.id(),
                        Markup.oneLine(requireNonNullElse(row.question(), "")),
                        String.join("; ", row.changes()))));
        return text.toString().stripTrailing();
    }

    static String of(RunComparison.Difference difference) {
        return line(
                        "%.3f → %.3f, %+.3f %s, n=%d",
                        difference.before(),
                        difference.after(),
                        difference.difference(),
                        range(difference.interval()),
                        difference.pairs())
                .strip();
    }

    public static String of(CalibrationReport report) {
        Agreement found = report.found();
        Agreement.Confusion cells = found.confusion();
        return line(
                        "%d of %d rows compared, %d skipped, %d errors. The judge is %s.",
                        cells.total(), report.total(), report.skipped(), report.errors(), report.judge())
                + line(
                        "Agreement %s. Kappa %s",
                        found.agreement() == null ? "is undefined" : Json.round(found.agreement()),
                        found.kappa() == null
                                ? "is " + String.valueOf(found.kappaReason()).replaceFirst("U", "u")
                                : Json.round(found.kappa()) + " " + range(found.kappaInterval()) + ".")
                + line(
                        "Hallucinated: %d caught, %d missed. Sound: %d passed, %d flagged.",
                        cells.truePositives(), cells.falseNegatives(), cells.trueNegatives(), cells.falsePositives())
                + report.proposal().summary();
    }

    private static String range(@Nullable Interval interval) {
        return interval == null
                ? ""
                : line("[%.3f, %.3f]", interval.low(), interval.high()).strip();
    }

    @FormatMethod
    private static String line(String format, Object... values) {
        return String.format(Locale.ROOT, format, values) + "\n";
    }
}
