package dev.plumbline.check;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * How [claims are checked](checker.md).
 *
 * @param passAt The least faithfulness for {@code PASS}. The gate still delivers only supported claims.
 * @param maxRisk The local judge supports a claim whose risk is below this. Lower is stricter.
 * @param secondOpinion Sends a draft with a claim in doubt to [an LLM](checker.md#the-judge). With {@code false} the
 *     local judge decides. Default: on with an LLM.
 * @param doubt The screen clears only a claim whose risk is more than this below {@code max-risk}.
 * @param deadline The time limit for one check, or one batch, that is sent to a server.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.check", ignoreUnknownFields = false)
public record CheckSettings(
        @DefaultValue("1.0") @DecimalMin("0.5") @DecimalMax("1")
        double passAt,

        @DefaultValue("0.5") @DecimalMin("0.01") @DecimalMax("0.99")
        double maxRisk,

        @Nullable Boolean secondOpinion,

        @DefaultValue("0.2") @DecimalMin("0") @DecimalMax("1")
        double doubt,

        @DefaultValue("10m") @DurationUnit(ChronoUnit.SECONDS) @DurationMin(millis = 1)
        Duration deadline) {}
