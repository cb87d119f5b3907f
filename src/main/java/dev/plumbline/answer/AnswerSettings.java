package dev.plumbline.answer;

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
 * How [a question is answered](answering.md).
 *
 * @param mode {@code gate} checks an answer before delivery, and {@code observe} afterwards.
 * @param allowObserve Lets a caller ask for {@code observe} although the mode is {@code gate}.
 * @param maxRewrites The bound on rewrites of the search. With an LLM each may cost a call.
 * @param maxRepairs The bound on drafts sent back to the writer, for each question.
 * @param passages Passages graded for each search.
 * @param maxWords The most that an answer may have. A quoted sentence is never cut to fit. Default: 250 for an LLM,
 *     500 for quotes.
 * @param minRelevance A draft less relevant than this does not resolve the question.
 * @param minConfidence A quote with less [confidence](answering.md#confidence) is declined.
 * @param deadline The time limit for one question.
 * @param reuse How long a checked answer is [given again](answering.md#a-question-that-is-asked-again) for the same
 *     question; 0 for not at all.
 * @param domain A description of your subject. With it, an LLM call checks each question's topic first.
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

        @DefaultValue("120s") @DurationUnit(ChronoUnit.SECONDS) @DurationMin(seconds = 1)
        Duration deadline,

        @DefaultValue("24h") @DurationUnit(ChronoUnit.SECONDS) @DurationMin
        Duration reuse,

        @Nullable String domain) {}
