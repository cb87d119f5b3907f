package dev.plumbline.telemetry;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.telemetry}.
 *
 * @param endpoint where traces go, by OTLP over HTTP
 * @param headers sent with them
 * @param text puts questions, passages, prompts and answers into traces
 * @param experiment a tag on every span
 * @param logFormat read by logback-spring.xml
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.telemetry", ignoreUnknownFields = false)
public record TelemetrySettings(
        @Nullable String endpoint,
        @DefaultValue Map<String, String> headers,
        @DefaultValue("false") boolean text,
        @Nullable String experiment,

        @DefaultValue("text")
        @jakarta.validation.constraints.Pattern(regexp = "text|json", message = "must be text or json")
        String logFormat) {

    @Override
    public String toString() {
        return "TelemetrySettings[text=" + text + "]";
    }
}
