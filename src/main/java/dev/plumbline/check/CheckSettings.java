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
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.check", ignoreUnknownFields = false)
public record CheckSettings(
        @DefaultValue("1.0") @DecimalMin("0.5") @DecimalMax("1")
        double passAt) {}
