package dev.plumbline.check;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.check}.
 *
 * @param passAt the least faithfulness for the verdict PASS
 * @param maxRisk the local checker supports a claim whose risk is below this
 * @param secondOpinion sends the doubtful claims, and only those, to the checker's LLM
 * @param doubt a claim is doubtful when its risk is within this of {@code maxRisk}
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.check", ignoreUnknownFields = false)
public record CheckSettings(
        @DefaultValue("1.0") @DecimalMin("0.5") @DecimalMax("1")
        double passAt,

        @DefaultValue("0.5") @DecimalMin("0.01") @DecimalMax("0.99")
        double maxRisk,

        @DefaultValue("false") boolean secondOpinion,

        @DefaultValue("0.25") @DecimalMin("0") @DecimalMax("1")
        double doubt) {}
