package dev.plumbline.answer;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.answer}.
 *
 * @param mode under {@code gate}, a caller's {@code observe} is ignored unless {@code allowObserve} is set
 * @param maxRewrites the default, and the most that a caller can ask for
 * @param maxRepairs how often a question's drafts can go back to the writer
 * @param passages how many are graded for each search
 * @param maxWords the most that an answer may have; unset, the answerer's own
 * @param minRelevance a draft less relevant than this does not resolve the question
 * @param minConfidence a quote with less confidence is declined
 * @param reuse how long a checked answer is given again for the same question; 0 for not at all
 * @param domain a description of the subject; switches on the LLM's topic check
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.answer", ignoreUnknownFields = false)
public record AnswerSettings(
        @DefaultValue("gate") Mode mode,
        @DefaultValue("false") boolean allowObserve,
        @DefaultValue("1") @Min(0) @Max(10) int maxRewrites,
        @DefaultValue("1") @Min(0) @Max(5) int maxRepairs,
        @DefaultValue("8") @Min(1) @Max(50) int passages,
        @Min(10) @Max(2000) @Nullable Integer maxWords,

        @DefaultValue("0.5") @DecimalMin("0") @DecimalMax("1")
        double minRelevance,

        @DefaultValue("0.65") @DecimalMin("0") @DecimalMax("1")
        double minConfidence,

        @DefaultValue("120s") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin(seconds = 1)
        Duration deadline,

        @DefaultValue("24h") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin
        Duration reuse,

        @Nullable String domain) {}
