package dev.plumbline.eval;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Texts;
import dev.plumbline.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a run found: the content of report.json.
 *
 * @param rewrites how the answered questions spread over the number of rewrites that they took
 * @param diagnosis the stages at fault, the one with the most rows first
 */
public record Report(
        int schemaVersion,
        String dataSet,
        Instant time,
        Map<String, Object> settings,
        int total,
        int scored,
        int errors,
        Map<String, Mean> metrics,
        Map<String, Map<String, Mean>> byType,
        Map<String, Long> outcomes,
        List<Rewrites> rewrites,
        @Nullable ConfidenceCurve confidence,
        Map<String, Long> latencyMillis,
        Map<String, Integer> answerWords,
        Budget.Spent usage,
        Budget.Spent judgeUsage,
        List<Diagnosis> diagnosis,
        List<ScoredRow> rows) {

    public record Rewrites(int rewrites, long answered, long right) {}

    public record Diagnosis(Stage stage, long rows, String advice) {}

    public static Report of(String dataSet, Map<String, Object> settings, MetricPlan plan, List<ScoredRow> rows) {
        int errors = (int) rows.stream().filter(row -> row.error() != null).count();
        Map<String, Map<String, Mean>> byType = new TreeMap<>();
        rows.stream()
                .filter(row -> row.type() != null)
                .collect(groupingBy(row -> requireNonNull(row.type())))
                .forEach((type, some) -> {
                    Map<String, Mean> means = means(plan, some);
                    means.values().removeIf(mean -> mean.scored() == 0);
                    byType.put(type, means);
                });
        List<Answer.Usage> usages =
                rows.stream().map(ScoredRow::usage).filter(Objects::nonNull).toList();
        List<ScoredRow> answered =
                rows.stream().filter(row -> row.status() == Status.ANSWERED).toList();
        List<Long> millis = usages.stream().map(Answer.Usage::millis).sorted().toList();
        List<Integer> words = answered.stream()
                .map(row -> Words.count(requireNonNull(row.answer())))
                .sorted()
                .toList();
        return new Report(
                1,
                dataSet,
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                settings,
                rows.size(),
                rows.size() - errors,
                errors,
                means(plan, rows),
                byType,
                rows.stream()
                        .map(ScoredRow::status)
                        .filter(Objects::nonNull)
                        .collect(groupingBy(Status::label, TreeMap::new, counting())),
                usages.isEmpty()
                        ? List.of()
                        : rewrites(answered, ((Number) settings.getOrDefault("answer.max-rewrites", 0)).intValue()),
                ConfidenceCurve.of(rows),
                percentiles(millis, 50, 90, 95, 99),
                percentiles(words, 50, 100),
                usages.stream()
                        .map(each ->
                                new Budget.Spent(each.llmCalls(), each.inputTokens(), each.outputTokens(), each.cost()))
                        .reduce(Budget.Spent.NOTHING, Budget.Spent::plus),
                rows.stream().map(ScoredRow::judgeUsage).reduce(Budget.Spent.NOTHING, Budget.Spent::plus),
                diagnosis(rows),
                rows);
    }

    public static Report read(Path file) {
        Path json = Files.isDirectory(file) ? file.resolve("report.json") : file;
        byte[] bytes = Disk.read(json);
        try {
            JsonNode tree = Fields.tree(Texts.ofFile(bytes));
            if (tree.path("schemaVersion").asInt() == 1
                    && tree.path("rows").isArray()
                    && tree.path("metrics").isObject()
                    && tree.path("settings").isObject()) {
                return Json.MAPPER.treeToValue(tree, Report.class);
            }
        } catch (JsonProcessingException | Problem wrong) {
            // The message below serves better than the parser's.
        }
        throw Problem.invalid(json + " is not a report.json that \"plumbline eval\" wrote.");
    }

    public String tally() {
        return scored + " of " + total + " scored, " + errors + (errors == 1 ? " error" : " errors");
    }

    private static Map<String, Mean> means(MetricPlan plan, List<ScoredRow> rows) {
        Map<String, Mean> means = new LinkedHashMap<>();
        plan.metrics().forEach(metric -> means.put(metric, Mean.of(metric, rows)));
        return means;
    }

    /** A running server's bound is not among the settings, so its rows may go beyond the one given. */
    private static List<Rewrites> rewrites(List<ScoredRow> answered, int bound) {
        int most = answered.stream()
                .map(ScoredRow::usage)
                .filter(Objects::nonNull)
                .mapToInt(Answer.Usage::rewrites)
                .reduce(bound, Math::max);
        return IntStream.rangeClosed(0, most)
                .mapToObj(count -> {
                    List<ScoredRow> some = answered.stream()
                            .filter(row -> row.usage() != null && row.usage().rewrites() == count)
                            .toList();
                    return new Rewrites(
                            count,
                            some.size(),
                            some.stream()
                                    .filter(row -> row.value(Metric.CORRECTNESS.label())
                                                    .orElse(0.0)
                                            >= 0.5)
                                    .count());
                })
                .toList();
    }

    /** By nearest rank, so that each is a value that occurred. */
    private static <T> Map<String, T> percentiles(List<T> sorted, int... wanted) {
        Map<String, T> values = new LinkedHashMap<>();
        for (int percent : sorted.isEmpty() ? new int[0] : wanted) {
            values.put(percent == 100 ? "max" : "p" + percent, sorted.get((sorted.size() * percent + 99) / 100 - 1));
        }
        return values;
    }

    private static List<Diagnosis> diagnosis(List<ScoredRow> rows) {
        return Arrays.stream(Stage.values())
                .map(stage -> new Diagnosis(
                        stage, rows.stream().filter(row -> row.stage() == stage).count(), stage.advice))
                .filter(each -> each.rows() > 0)
                .sorted(Comparator.comparingLong(Diagnosis::rows).reversed())
                .toList();
    }
}
