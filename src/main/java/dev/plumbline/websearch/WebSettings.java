package dev.plumbline.websearch;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.web}.
 *
 * @param url the SearXNG instance, or another address for Tavily
 * @param dailyCap searches a day, counted in UTC
 * @param domains if any are given, only results from these and their subdomains are used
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
