package dev.plumbline.audit;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Other bots' answers.
 *
 * @param judgeShare The share of [other bots' answers](other-bots.md#cost-and-load) that the judge reads.
 * @param threads How many of those answers are judged at once.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.observations", ignoreUnknownFields = false)
public record ObservationSettings(
        @DefaultValue("1.0") @DecimalMin("0") @DecimalMax("1")
        double judgeShare,

        @DefaultValue("2") @Min(1) @Max(256) int threads) {}
