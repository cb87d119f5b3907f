package dev.plumbline.privacy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Pattern;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * [Masking](security.md#masking), and the access log.
 *
 * @param mask Masks card numbers, IBANs, national id numbers and credentials.
 * @param patterns More to mask, as in {@code privacy.patterns.staff-number=EMP-[0-9]{6}}. If the pattern has a group
 *     named "value", only that part is masked.
 * @param accessLogRetention How long the access log's entries are kept.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.privacy", ignoreUnknownFields = false)
public record PrivacySettings(
        @DefaultValue("true") boolean mask,
        @DefaultValue Map<String, Pattern> patterns,

        @DefaultValue("365d") @DurationUnit(ChronoUnit.DAYS) @DurationMin(days = 1)
        Duration accessLogRetention) {}
