package dev.plumbline.check;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.check}.
 *
 * @param passAt the least faithfulness for the verdict PASS
 * @param maxRisk the local checker supports a claim whose risk is below this
 * @param secondOpinion sends a draft with a claim in doubt to an LLM; unset, it does so if there is one
 * @param doubt the screen clears only a claim whose risk is more than this below {@code maxRisk}
 * @param deadline for one check, or one batch, that is sent to a server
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

        @DefaultValue("10m") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin(millis = 1)
        Duration deadline) {}
