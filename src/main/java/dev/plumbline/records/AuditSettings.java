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
 * Settings under {@code plumbline.audit}. The first three decide {@code passed}.
 *
 * @param threads answers judged at once
 * @param queue answers that wait in memory; the rest wait in the outbox
 * @param sweep how often the outbox is looked at
 * @param text false keeps questions, answers and passages out of audit records
 * @param callers false keeps the names of those who ask out of the records
 * @param compaction how soon Kafka is to drop the audit record of a deleted answer
 * @param retention how long answers are kept; null is for ever
 * @param reviewShare the share of first drafts drawn at random for review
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
