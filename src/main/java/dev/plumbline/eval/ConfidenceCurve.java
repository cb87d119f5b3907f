package dev.plumbline.eval;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each value of plumbline.answer.min-confidence would have delivered.
 *
 * @param calibrationError the mean distance between confidence and the share of right answers, over five bands of confidence
 */
public record ConfidenceCurve(List<Point> points, double calibrationError) {
    private static final int STEPS = 10;
    private static final int BANDS = 5;

    /** Of the answers with at least this confidence, how many there are and how many are right. */
    public record Point(double minConfidence, long delivered, long right) {}

    private record Rated(double confidence, boolean isRight) {}

    /** Null when no delivered answer has both a confidence and a known outcome. */
    static @Nullable ConfidenceCurve of(List<ScoredRow> rows) {
        List<Rated> rated = rows.stream()
                .filter(row -> row.confidence() != null)
                .flatMap(row -> (Boolean.FALSE.equals(row.answerable())
                                ? Optional.of(0.0)
                                : row.value(Metric.CORRECTNESS.label()))
                        .map(correctness -> new Rated(requireNonNull(row.confidence()), correctness >= 0.5)).stream())
                .toList();
        if (rated.isEmpty()) {
            return null;
        }
        double[] excess = new double[BANDS];
        rated.forEach(each -> excess[Math.min(BANDS - 1, (int) (each.confidence() * BANDS))] +=
                each.confidence() - (each.isRight() ? 1 : 0));
        return new ConfidenceCurve(
                IntStream.range(0, STEPS)
                        .mapToObj(step -> at((double) step / STEPS, rated))
                        .filter(point -> point.delivered() > 0)
                        .toList(),
                Json.round(Arrays.stream(excess).map(Math::abs).sum() / rated.size()));
    }

    private static Point at(double least, List<Rated> rated) {
        List<Rated> delivered =
                rated.stream().filter(each -> each.confidence() >= least).toList();
        return new Point(
                least,
                delivered.size(),
                delivered.stream().filter(Rated::isRight).count());
    }
}
