package dev.plumbline.eval.report;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.eval.Mean;
import dev.plumbline.eval.MetricPlan;
import dev.plumbline.eval.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions that a run must meet. The tolerance is how many rows may turn from right to wrong. */
public record QualityGate(List<Bound> bounds, @Nullable Report baseline, int tolerance) {
    public record Bound(String metric, boolean least, double value) {}

    public record Condition(String name, boolean passed, String detail) {}

    public record Result(
            boolean passed,
            List<Condition> conditions,
            @Nullable RunComparison baseline) {}

    /** Each bound is written metric=value. */
    public static QualityGate of(
            MetricPlan plan, List<String> least, List<String> most, @Nullable Path baseline, int tolerance) {
        if (tolerance < 0 || (tolerance > 0 && baseline == null)) {
            throw Problem.invalid("--tolerance is a number of rows, 0 or more, and goes with --baseline.");
        }
        return new QualityGate(
                Stream.concat(
                                least.stream().map(text -> bound(plan, text, true)),
                                most.stream().map(text -> bound(plan, text, false)))
                        .toList(),
                baseline == null ? null : Report.read(baseline),
                tolerance);
    }

    private static Bound bound(MetricPlan plan, String text, boolean least) {
        String[] parts = text.split("=", 2);
        if (parts.length < 2 || !parts[1].strip().matches("0?\\.\\d+|0|1(\\.0*)?")) {
            throw Problem.invalid((least ? "--min" : "--max") + " is \"" + text
                    + "\", but must be a metric and a number from 0 to 1, such as correctness=0.8.");
        }
        return new Bound(plan.named(parts[0]), least, Double.parseDouble(parts[1]));
    }

    /** Refuses a baseline from another judge, before a run is paid for. */
    public void requireComparable(Map<String, Object> settings) {
        if (baseline != null) {
            RunComparison.requireOneJudge(baseline.settings(), settings);
        }
    }

    /** A row with an error, and a metric that was not computed, never pass. */
    public Result apply(Report report) {
        List<Condition> conditions = new ArrayList<>();
        conditions.add(new Condition("every row is scored", report.errors() == 0, report.tally()));
        for (Bound bound : bounds) {
            Mean found = requireNonNull(report.metrics().get(bound.metric()));
            Double mean = found.mean();
            conditions.add(new Condition(
                    bound.metric() + (bound.least() ? " is at least " : " is at most ") + bound.value(),
                    mean != null && (bound.least() ? mean >= bound.value() - 1e-9 : mean <= bound.value() + 1e-9),
                    mean == null ? String.valueOf(found.note()) : "it is " + Json.round(mean)));
        }
        RunComparison comparison = null;
        if (baseline != null) {
            try {
                comparison = RunComparison.of(baseline, report);
                List<String> wrong = comparison.turnedWrong();
                conditions.add(new Condition(
                        tolerance == 0
                                ? "no row turns from right to wrong"
                                : "at most " + tolerance + " rows turn from right to wrong",
                        wrong.size() <= tolerance,
                        wrong.isEmpty() ? "none did" : wrong.size() + " did: " + String.join(", ", wrong)));
                conditions.addAll(holdsUp(baseline, report, comparison));
            } catch (Problem unpaired) {
                conditions.add(new Condition("the baseline has the same rows", false, unpaired.detail()));
            }
        }
        return new Result(conditions.stream().allMatch(Condition::passed), conditions, comparison);
    }

    private static List<Condition> holdsUp(Report before, Report after, RunComparison comparison) {
        List<Condition> conditions = new ArrayList<>();
        after.metrics().forEach((metric, now) -> {
            String name = metric + " is no worse than the baseline";
            RunComparison.Difference difference = comparison.metrics().get(metric);
            Mean old = before.metrics().get(metric);
            if (difference != null) {
                conditions.add(new Condition(name, !difference.verdict().equals("worse"), Summaries.of(difference)));
            } else if (old != null && old.scored() > 0 && now.scored() == 0) {
                conditions.add(new Condition(name, false, String.valueOf(now.note())));
            }
        });
        return conditions;
    }
}
