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
 * The [LLM](llm.md).
 *
 * @param provider {@code none}, {@code groq}, {@code openai}, {@code anthropic}, {@code gemini} or {@code ollama}.
 *     Its flag is {@code --llm}.
 * @param baseUrl The address of the LLM's API. Default: the provider's, or for {@code openai},
 *     {@code OPENAI_BASE_URL}.
 * @param model The model that writes. Default: the provider's small one.
 * @param apiKey The provider's key. Default: {@code GROQ_API_KEY}, {@code OPENAI_API_KEY}, {@code ANTHROPIC_API_KEY}
 *     or {@code GEMINI_API_KEY}.
 * @param temperature It is left out of requests once a model has refused it.
 * @param maxTokens The cap on a reply. A model that spends it on reasoning [gets more](llm.md#failures).
 * @param timeout The time limit for one call.
 * @param retries Further tries after a rate limit, an outage or a timeout.
 * @param breakerFailures [Failures](llm.md#failures) in a row after which a server is left alone.
 * @param breakerPause How long that server is left alone.
 * @param fallback The {@code .provider}, {@code .model}, {@code .base-url} and {@code .api-key} of an LLM to use when
 *     the first fails.
 * @param contextTokens The context size asked of Ollama. A longer prompt is an error.
 * @param prompts A folder of prompt files that replace the built-in ones.
 * @param prices A CSV or JSON Lines file with the columns {@code model}, {@code input} and {@code output}: the price
 *     of a million tokens. An optional column {@code cached} prices the input that the server had cached. Without a
 *     model's price, cost is null.
 * @param dailyBudget The most that [a day's calls](llm.md#a-daily-budget) may cost, such as {@code 25} or
 *     {@code 2000000 tokens}. Default: no limit.
 * @param roles One [role](llm.md#roles)'s own LLM: {@code llm.roles.ROLE.provider}, {@code .model}, {@code .base-url}
 *     and {@code .api-key}.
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
