package dev.plumbline.eval;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row's result.
 *
 * @param status null when the question could not be asked
 * @param scores the metrics that apply to the row
 * @param usage of asking; null for an answer that the file held
 * @param stage where the row first went wrong; null when it did not
 * @param error why the row, or one of its metrics, has no score
 */
public record ScoredRow(
        String id,
        int row,
        @Nullable String type,
        @Nullable String question,
        @Nullable Boolean answerable,
        @Nullable String reference,
        @Nullable Status status,
        @Nullable String answer,
        @Nullable Double confidence,
        List<String> sources,
        Map<String, Score> scores,
        List<CheckedClaim> claims,
        Answer.@Nullable Usage usage,
        Budget.Spent judgeUsage,
        @Nullable Stage stage,
        @Nullable String error) {

    public static ScoredRow of(
            Example example,
            Attempt attempt,
            Map<String, Score> scores,
            List<CheckedClaim> claims,
            Budget.Spent judgeUsage) {
        Answer recorded = attempt.recorded();
        List<Passage> passages = requireNonNullElse(attempt.passages(), List.of());
        String error = scores.entrySet().stream()
                .filter(each -> each.getValue().value() == null)
                .map(each -> each.getKey() + ": " + each.getValue().reason())
                .findFirst()
                .orElse(null);
        return new ScoredRow(
                example.id(),
                example.row(),
                example.type(),
                example.question(),
                example.answerable(),
                example.reference(),
                attempt.status(),
                attempt.answer(),
                recorded == null ? null : recorded.confidence(),
                passages.stream()
                        .map(Passage::source)
                        .filter(source -> !source.isEmpty())
                        .toList(),
                scores,
                claims,
                recorded == null ? null : recorded.usage(),
                judgeUsage,
                Stage.atFault(attempt.status(), scores),
                error);
    }

    public static ScoredRow failed(Example example, String error) {
        return new ScoredRow(
                example.id(),
                example.row(),
                example.type(),
                example.question(),
                example.answerable(),
                example.reference(),
                null,
                null,
                null,
                List.of(),
                Map.of(),
                List.of(),
                null,
                Budget.Spent.NOTHING,
                null,
                error);
    }

    /** Whether the row came out right. One with nothing expected of it goes by its claims; empty if nothing tells. */
    public Optional<Boolean> wasRight() {
        List<Boolean> signs = Stream.of(
                        Metric.CORRECTNESS, Metric.RIGHT_ABSTENTIONS, Metric.WRONG_ANSWERS, Metric.OVER_REFUSALS)
                .flatMap(metric ->
                        value(metric.label())
                                .map(score -> (score >= 0.5) != Metric.lowerIsBetter(metric.label()))
                                .stream())
                .toList();
        return signs.isEmpty()
                ? value(Metric.GROUNDEDNESS.label()).map(score -> score == 1)
                : Optional.of(!signs.contains(false));
    }

    public Optional<Double> value(String metric) {
        return Optional.ofNullable(scores.get(metric)).map(Score::value);
    }
}
