package dev.plumbline.websearch;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * [Web search](documents.md#web-search).
 *
 * @param provider {@code none}, {@code tavily} or {@code searxng}.
 * @param url The service's address. Default: Tavily's.
 * @param apiKey Tavily's key. Default: {@code TAVILY_API_KEY}.
 * @param dailyCap Searches a day, in UTC.
 * @param domains If given, only results from these domains and their subdomains are used.
 * @param results Results used from a search.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.web", ignoreUnknownFields = false)
public record WebSettings(
        @DefaultValue("none") Engine provider,
        @Nullable String url,
        @Nullable String apiKey,
        @DefaultValue("30") @Min(0) int dailyCap,
        @DefaultValue List<String> domains,
        @DefaultValue("5") @Min(1) @Max(20) int results) {

    public enum Engine {
        NONE,
        TAVILY,
        SEARXNG
    }

    @Override
    public String toString() {
        return "WebSettings[" + provider + "]";
    }
}
