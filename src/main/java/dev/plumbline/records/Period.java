package dev.plumbline.records;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The last days, as 24 to 60 buckets of whole hours that end with the present hour. Every part of the audit page counts the same span. */
public record Period(Instant start, int buckets, Duration width) {
    public static Period ofDays(int days) {
        int hours = days == 1 ? 1 : days <= 7 ? 6 : 24 * ((days + 59) / 60);
        int buckets = (days * 24 + hours - 1) / hours;
        return new Period(
                Instant.now().truncatedTo(ChronoUnit.HOURS).plus(1 - (long) buckets * hours, ChronoUnit.HOURS),
                buckets,
                Duration.ofHours(hours));
    }
}
