package dev.plumbline.eval;

import dev.plumbline.base.Interval;
import dev.plumbline.base.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One metric over many rows. Errors stay out of the mean.
 *
 * @param note why there is no mean
 */
public record Mean(
        @Nullable Double mean,
        @Nullable Interval interval,
        int scored,
        int errors,
        @Nullable String band,
        @Nullable String note) {
    static Mean of(String metric, List<ScoredRow> rows) {
        double[] values = rows.stream()
                .flatMap(row -> row.value(metric).stream())
                .mapToDouble(Double::doubleValue)
                .toArray();
        int errors = (int) rows.stream()
                .filter(row -> row.status() == null
                        || (row.scores().containsKey(metric)
                                && row.value(metric).isEmpty()))
                .count();
        if (values.length == 0) {
            return new Mean(
                    null,
                    null,
                    0,
                    errors,
                    null,
                    "not computed: " + (errors > 0 ? "no row was scored" : "it needs " + Metric.needs(metric)));
        }
        double sum = Arrays.stream(values).sum();
        double mean = sum / values.length;
        Interval interval = Arrays.stream(values).allMatch(value -> value == 0 || value == 1)
                ? Interval.ofShare((int) sum, values.length)
                : Interval.ofMean(values, 0);
        return new Mean(
                mean,
                interval,
                values.length,
                errors,
                band(Json.round(Metric.lowerIsBetter(metric) ? 1 - mean : mean)),
                null);
    }

    private static String band(double score) {
        return score >= 0.85 ? "excellent" : score >= 0.70 ? "good" : score >= 0.50 ? "needs work" : "poor";
    }
}
