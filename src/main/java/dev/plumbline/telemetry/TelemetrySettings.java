package dev.plumbline.telemetry;

import jakarta.validation.constraints.Pattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * [Traces and logs](monitoring.md).
 *
 * @param endpoint An OTLP collector for traces.
 * @param headers Sent to it, as in {@code telemetry.headers.authorization=...}.
 * @param text Puts questions, passages, prompts and answers into traces.
 * @param experiment A tag on every span.
 * @param logFormat {@code text} or {@code json}.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.telemetry", ignoreUnknownFields = false)
public record TelemetrySettings(
        @Nullable String endpoint,
        @DefaultValue Map<String, String> headers,
        @DefaultValue("false") boolean text,
        @Nullable String experiment,

        @DefaultValue("text") @Pattern(regexp = "text|json", message = "must be text or json")
        String logFormat) {

    @Override
    public String toString() {
        return "TelemetrySettings[text=" + text + "]";
    }
}
