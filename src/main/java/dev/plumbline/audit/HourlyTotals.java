package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Transcript;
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
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Running totals by the hour. They hold no text, and outlive the answers. */
@Component
public class HourlyTotals {
    private static final long HOUR = Duration.ofHours(1).toMillis();

    /**
     * The totals from a time on: counts of "answers", of those that were drawn to be "judged", of each status and of each first-draft verdict; and the sums
     * "rewrites", "millis", "cost" and "faithfulness", the last over "scored" drafts.
     */
    public record Bucket(Instant start, Map<String, Double> totals) {}

    /** One version of one bot. The version is empty if it has none. */
    public record Series(String bot, String version, List<Bucket> buckets) {}

    private record Cell(long hour, String bot, String version, String measure) {}

    private final JdbcClient jdbc;

    HourlyTotals(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void add(List<AuditRecord> audits) {
        // In one order, so that two instances cannot each hold a row that the other wants.
        Map<Cell, Double> totals = new TreeMap<>(Comparator.comparingLong(Cell::hour)
                .thenComparing(Cell::bot)
                .thenComparing(Cell::version)
                .thenComparing(Cell::measure));
        audits.forEach(audit -> measures(audit)
                .forEach((measure, amount) -> totals.merge(
                        new Cell(
                                audit.time().toEpochMilli() / HOUR,
                                audit.bot(),
                                requireNonNullElse(audit.version(), ""),
                                measure),
                        ((Number) amount).doubleValue(),
                        Double::sum)));
        totals.forEach((cell, total) -> jdbc.sql(
                        "INSERT INTO hours (hour, bot, version, measure, total) VALUES (?, ?, ?, ?, ?) ON CONFLICT (hour, bot, version, measure) DO UPDATE SET total = hours.total + excluded.total")
                .params(cell.hour(), cell.bot(), cell.version(), cell.measure(), total)
                .update());
    }

    private static Map<String, Object> measures(AuditRecord audit) {
        Check draft = audit.draftCheck();
        Double faithfulness = draft == null ? null : draft.faithfulness();
        return Json.object(
                "answers",
                1,
                "judged",
                audit.bot().equals(Transcript.OWN_BOT) || audit.check() != null ? 1 : null,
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

    /** The versions that answered most in the period, by bot and then in the order of their first answers. */
    public List<Series> byBot(Period period, int most) {
        return jdbc
                .sql("""
        SELECT bot, version FROM (
            SELECT bot, version, min(hour) AS began FROM hours WHERE hour >= ? AND measure = 'answers'
            GROUP BY bot, version ORDER BY sum(total) DESC, bot, version LIMIT ?) busiest
        ORDER BY bot, began, version""")
                .params(period.start().toEpochMilli() / HOUR, most)
                .query((row, number) -> Map.entry(row.getString(1), row.getString(2)))
                .list()
                .stream()
                .map(each -> new Series(each.getKey(), each.getValue(), over(period, each.getKey(), each.getValue())))
                .toList();
    }

    /** The period's buckets, the empty ones too. With no bot or no version, all are added up. */
    public List<Bucket> over(Period period, @Nullable String bot, @Nullable String version) {
        long width = period.width().toHours();
        int count = period.buckets();
        long first = period.start().toEpochMilli() / HOUR;
        List<Bucket> buckets = IntStream.range(0, count)
                .mapToObj(i -> new Bucket(Instant.ofEpochMilli((first + i * width) * HOUR), new TreeMap<>()))
                .toList();
        jdbc.sql(
                        "SELECT hour, measure, sum(total) FROM hours WHERE hour >= ? AND hour < ? AND bot = coalesce(?, bot) AND version = coalesce(?, version) GROUP BY hour, measure")
                .params(first, first + count * width, bot, version)
                .query(row -> {
                    buckets.get((int) ((row.getLong(1) - first) / width))
                            .totals()
                            .merge(row.getString(2), row.getDouble(3), Double::sum);
                });
        return buckets;
    }
}
