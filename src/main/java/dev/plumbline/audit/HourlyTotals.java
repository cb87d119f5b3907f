package dev.plumbline.audit;

import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.records.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Running totals by the hour. They hold no text, and outlive the answers. */
@Component
public class HourlyTotals {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    /**
     * The totals from a time on: counts of "answers", of each status and of each first-draft verdict; and the sums
     * "rewrites", "millis", "cost" and "faithfulness", the last over "scored" drafts.
     */
    public record Bucket(Instant start, Map<String, Double> totals) {}

    private record Cell(long hour, String measure) {}

    private final JdbcClient jdbc;

    HourlyTotals(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(List<AuditRecord> audits) {
        // In one order, so that two instances cannot each hold a row that the other wants.
        Map<Cell, Double> totals =
                new TreeMap<>(Comparator.comparingLong(Cell::hour).thenComparing(Cell::measure));
        audits.forEach(audit -> measures(audit)
                .forEach((measure, amount) -> totals.merge(
                        new Cell(audit.time().toEpochMilli() / HOUR, measure),
                        ((Number) amount).doubleValue(),
                        Double::sum)));
        totals.forEach((cell, total) -> jdbc.sql(
                        "INSERT INTO hours (hour, measure, total) VALUES (?, ?, ?) ON CONFLICT (hour, measure) DO UPDATE SET total = hours.total + excluded.total")
                .params(cell.hour(), cell.measure(), total)
                .update());
    }

    private static Map<String, Object> measures(AuditRecord audit) {
        Check draft = audit.draftCheck();
        Double faithfulness = draft == null ? null : draft.faithfulness();
        return Json.object(
                "answers",
                1,
                audit.status().label(),
                1,
                draft == null ? "" : draft.verdict().name(),
                draft == null ? null : 1,
                "faithfulness",
                faithfulness,
                "scored",
                faithfulness == null ? null : 1,
                "rewrites",
                audit.usage().rewrites(),
                "millis",
                audit.usage().millis(),
                "cost",
                Stream.of(audit.usage().cost(), audit.judgeUsage().cost())
                        .filter(Objects::nonNull)
                        .reduce(Double::sum)
                        .orElse(null));
    }

    /** The period's buckets, the empty ones too. */
    public List<Bucket> over(Period period) {
        long width = period.width().toHours();
        int count = period.buckets();
        long first = period.start().toEpochMilli() / HOUR;
        List<Bucket> buckets = IntStream.range(0, count)
                .mapToObj(i -> new Bucket(Instant.ofEpochMilli((first + i * width) * HOUR), new TreeMap<>()))
                .toList();
        jdbc.sql("SELECT hour, measure, total FROM hours WHERE hour >= ? AND hour < ?")
                .params(first, first + count * width)
                .query(row -> {
                    buckets.get((int) ((row.getLong(1) - first) / width))
                            .totals()
                            .merge(row.getString(2), row.getDouble(3), Double::sum);
                });
        return buckets;
    }
}
