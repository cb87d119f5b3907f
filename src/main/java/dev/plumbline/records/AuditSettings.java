package dev.plumbline.records;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * The judge behind the wire tap, and its [audit records](topics.md#audit-records).
 *
 * @param minFaithfulness The least faithfulness of an answer that has {@code passed}.
 * @param maxHallucination The highest hallucination score of one.
 * @param minRelevance The least relevance of one.
 * @param threads Answers judged at once.
 * @param queue Answers that wait for the judge in memory; the rest wait in the outbox.
 * @param sweep How often the outbox is swept.
 * @param reviewShare The share of first drafts drawn at random for [review](app.md).
 * @param text False keeps [text](security.md#keeping-and-deleting-text) out of audit records.
 * @param callers False keeps the names of those who ask out of the records.
 * @param compaction How soon Kafka is to drop the audit record of a [deleted](security.md#keeping-and-deleting-text)
 *     answer.
 * @param retention How long answers are kept, such as {@code 90d}. Default: for ever.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.audit", ignoreUnknownFields = false)
public record AuditSettings(
        @DefaultValue("1.0") @DecimalMin("0") @DecimalMax("1")
        double minFaithfulness,

        @DefaultValue("0.0") @DecimalMin("0") @DecimalMax("1")
        double maxHallucination,

        @DefaultValue("0.5") @DecimalMin("0") @DecimalMax("1")
        double minRelevance,

        @DefaultValue("4") @Min(1) @Max(256) int threads,
        @DefaultValue("256") @Min(1) int queue,
        @DefaultValue("5s") Duration sweep,

        @DefaultValue("0.02") @DecimalMin("0") @DecimalMax("1")
        double reviewShare,

        @DefaultValue("true") boolean text,
        @DefaultValue("true") boolean callers,
        @DefaultValue("6h") @DurationMin(seconds = 1) Duration compaction,

        @Nullable @DurationUnit(ChronoUnit.DAYS) @DurationMin(seconds = 1)
        Duration retention) {}
