package dev.plumbline.findings;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * The scan for documents that disagree.
 *
 * @param staleAfter The age from which a document that is still cited is a [finding](correcting.md#what-disagrees).
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.findings", ignoreUnknownFields = false)
public record FindingSettings(
        @DefaultValue("730d") @DurationUnit(ChronoUnit.DAYS) @DurationMin(days = 1)
        Duration staleAfter) {}
