package dev.plumbline.llm;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import java.util.Map;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.llm}.
 *
 * @param temperature left out of requests once a model has refused it
 * @param maxTokens the cap on one reply; a model that spends it on hidden reasoning is given more
 * @param timeout for one call
 * @param retries further tries after a rate limit, an outage or a timeout
 * @param breakerFailures failures in a row after which a server is left alone for {@code breakerPause}
 * @param fallback the LLM that takes any call that its own cannot
 * @param contextTokens the context size asked of Ollama
 * @param prompts a folder whose files replace the built-in prompts of the same name
 * @param prices a table of each model's price for a million input and output tokens
 * @param dailyBudget an amount at those prices, or a number and the word "tokens"
 * @param roles what differs for one role
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.llm", ignoreUnknownFields = false)
public record LlmSettings(
        @DefaultValue("none") Provider provider,
        @Nullable String baseUrl,
        @Nullable String model,
        @Nullable String apiKey,
        @DefaultValue("0") @DecimalMin("0") @DecimalMax("2") double temperature,
        @DefaultValue("1024") @Min(16) int maxTokens,

        @DefaultValue("60s") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin(millis = 1)
        Duration timeout,

        @DefaultValue("2") @Min(0) @Max(10) int retries,
        @DefaultValue("8") @Min(1) @Max(10_000) int breakerFailures,

        @DefaultValue("5s") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS) @DurationMin(millis = 1)
        Duration breakerPause,

        @Nullable Choice fallback,
        @DefaultValue("8192") @Min(1024) int contextTokens,
        @Nullable String prompts,
        @Nullable String prices,
        @Nullable String dailyBudget,
        @DefaultValue Map<Role, Choice> roles) {

    /** One role's own LLM. The provider {@code none} keeps the role local. */
    public record Choice(
            @Nullable Provider provider,
            @Nullable String baseUrl,
            @Nullable String model,
            @Nullable String apiKey) {
        @Override
        public String toString() {
            return "Choice[" + provider + ", " + model + "]";
        }
    }

    @Override
    public String toString() {
        return "LlmSettings[" + provider + ", " + model + "]";
    }
}
