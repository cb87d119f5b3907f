package dev.plumbline.eval.report;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.Interval;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.eval.Metric;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.ScoredRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Two runs side by side, on the rows that both have.
 *
 * @param settings each setting that differs, as "before → after"
 * @param turnedWrong the ids of the rows that were right before, and are wrong after
 */
public record RunComparison(
        int paired,
        int onlyBefore,
        int onlyAfter,
        Map<String, String> settings,
        Map<String, Difference> metrics,
        List<Change> changed,
        List<String> turnedWrong) {
    /** The checker's LLM scores the claims where there is no judge. */
    private static final List<String> JUDGES = List.of("llm.roles.judge", "llm.roles.checker");

    private static final String JUDGE_PROMPTS = "llm.judge-prompts";

    /** Smaller moves of a row's score are not listed. */
    private static final double NOTABLE = 0.1;

    /** The verdict is "better" or "worse" when the interval of the paired differences leaves out 0, and otherwise "same". */
    public record Difference(
            int pairs, double before, double after, double difference, Interval interval, String verdict) {}

    public record Change(String id, @Nullable String question, List<String> changes) {}

    private record Pair(ScoredRow before, ScoredRow after) {}

    public static RunComparison of(Report before, Report after) {
        requireOneJudge(before.settings(), after.settings());
        Map<String, ScoredRow> earlier =
                before.rows().stream().collect(toMap(ScoredRow::id, row -> row, (first, second) -> first));
        List<Pair> pairs = after.rows().stream()
                .flatMap(row -> Stream.ofNullable(earlier.get(row.id()))
                        .filter(old -> Objects.equals(old.question(), row.question()))
                        .map(old -> new Pair(old, row)))
                .toList();
        if (pairs.isEmpty()) {
            throw Problem.invalid(
                    "The two runs have no row in common, so they cannot be compared. Run both on the same data set.");
        }
        Map<String, Difference> metrics = new LinkedHashMap<>();
        after.metrics()
                .keySet()
                .forEach(metric -> difference(metric, pairs).ifPresent(each -> metrics.put(metric, each)));
        Map<String, String> settings = new TreeMap<>();
        Stream.concat(before.settings().keySet().stream(), after.settings().keySet().stream())
                .forEach(name -> {
                    String old = String.valueOf(before.settings().getOrDefault(name, "unset"));
                    String now = String.valueOf(after.settings().getOrDefault(name, "unset"));
                    if (!old.equals(now)) {
                        settings.put(name, old + " → " + now);
                    }
                });
        return new RunComparison(
                pairs.size(),
                before.rows().size() - pairs.size(),
                after.rows().size() - pairs.size(),
                settings,
                metrics,
                pairs.stream()
                        .map(RunComparison::change)
                        .filter(change -> !change.changes().isEmpty())
                        .toList(),
                pairs.stream()
                        .filter(pair -> pair.before().wasRight().orElse(false)
                                && !pair.after().wasRight().orElse(true))
                        .map(pair -> pair.after().id())
                        .toList());
    }

    /** The judge is an LLM with its prompts, or else the local models with their threshold. A report from before prompts were named is taken to have the same. */
    public static void requireOneJudge(Map<String, Object> before, Map<String, Object> after) {
        boolean namePrompts = before.containsKey(JUDGE_PROMPTS) && after.containsKey(JUDGE_PROMPTS);
        Stream<String> names = JUDGES.stream()
                .filter(role -> before.containsKey(role) || after.containsKey(role))
                .findFirst()
                .map(role -> namePrompts ? Stream.of(role, JUDGE_PROMPTS) : Stream.of(role))
                .orElseGet(() -> Stream.of("models.entailment", "check.max-risk"));
        names.filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .findFirst()
                .ifPresent(name -> {
                    throw Problem.invalid("The two runs have different judges, so their scores cannot be compared: "
                            + name + " is " + before.getOrDefault(name, "unset") + " in the first, and "
                            + after.getOrDefault(name, "unset") + " in the second. Run both with one judge.");
                });
    }

    private static Optional<Difference> difference(String metric, List<Pair> all) {
        List<Pair> pairs = all.stream()
                .filter(pair -> pair.before().value(metric).isPresent()
                        && pair.after().value(metric).isPresent())
                .toList();
        if (pairs.isEmpty()) {
            return Optional.empty();
        }
        double[] before = pairs.stream()
                .mapToDouble(pair -> pair.before().value(metric).orElseThrow())
                .toArray();
        double[] after = pairs.stream()
                .mapToDouble(pair -> pair.after().value(metric).orElseThrow())
                .toArray();
        double[] differences = MathArrays.ebeSubtract(after, before);
        Interval interval = Interval.ofMean(differences, -1);
        // Rounded, so that the last digits of another processor's arithmetic are no regression.
        boolean rose = Json.round(interval.low()) > 0;
        boolean fell = Json.round(interval.high()) < 0;
        return Optional.of(new Difference(
                pairs.size(),
                StatUtils.mean(before),
                StatUtils.mean(after),
                StatUtils.mean(differences),
                interval,
                !rose && !fell ? "same" : rose == Metric.lowerIsBetter(metric) ? "worse" : "better"));
    }

    private static Change change(Pair pair) {
        List<String> changes = new ArrayList<>();
        if (!outcome(pair.before()).equals(outcome(pair.after()))) {
            changes.add(outcome(pair.before()) + " → " + outcome(pair.after()));
        }
        pair.after()
                .scores()
                .keySet()
                .forEach(metric -> pair.before()
                        .value(metric)
                        .ifPresent(old -> pair.after()
                                .value(metric)
                                .filter(now -> Math.abs(now - old) >= NOTABLE)
                                .ifPresent(
                                        now -> changes.add(metric + " " + Json.round(old) + " → " + Json.round(now)))));
        return new Change(pair.after().id(), pair.after().question(), changes);
    }

    private static String outcome(ScoredRow row) {
        return row.status() == null || row.error() != null
                ? "error"
                : row.status().label();
    }
}
