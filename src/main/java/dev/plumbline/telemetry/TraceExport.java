package dev.plumbline.telemetry;

import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.TracerProvider;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SdkTracerProviderBuilder;
import io.opentelemetry.sdk.trace.data.DelegatingSpanData;
import io.opentelemetry.sdk.trace.data.LinkData;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Where spans go: to a collector, to LangSmith, or by default nowhere. */
@Component
class TraceExport implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TraceExport.class);

    private final @Nullable SdkTracerProvider provider;

    TraceExport(TelemetrySettings settings, Environment environment, OutsideHttp http) {
        List<SpanExporter> exporters = new ArrayList<>();
        if (settings.endpoint() != null && !settings.endpoint().isBlank()) {
            exporters.add(exporter(
                    "plumbline.telemetry.endpoint",
                    settings.endpoint(),
                    "/v1/traces",
                    settings.headers(),
                    http,
                    span -> span));
        }
        String key = environment.getProperty("LANGSMITH_API_KEY", "").strip();
        if (environment.getProperty("LANGSMITH_TRACING", "").equalsIgnoreCase("true")) {
            if (key.isEmpty()) {
                throw Problem.setup(
                        "LANGSMITH_TRACING is true, but LANGSMITH_API_KEY is not set. Set it, or switch the tracing off.");
            }
            Map<String, String> headers = new HashMap<>(Map.of(
                    "x-api-key",
                    key,
                    "Langsmith-Project",
                    environment.getProperty("LANGSMITH_PROJECT", "plumbline"),
                    "X-Tenant-Id",
                    environment.getProperty("LANGSMITH_WORKSPACE_ID", "").strip()));
            headers.values().removeIf(String::isEmpty);
            exporters.add(exporter(
                    "LANGSMITH_ENDPOINT",
                    environment.getProperty("LANGSMITH_ENDPOINT", "https://api.smith.langchain.com"),
                    "/otel/v1/traces",
                    headers,
                    http,
                    TraceExport::asRoot));
        } else if (!key.isEmpty()) {
            LOG.info("LANGSMITH_API_KEY is set but unused. Set LANGSMITH_TRACING=true to use it.");
        }
        SdkTracerProviderBuilder builder = SdkTracerProvider.builder()
                .setSampler(Sampler.alwaysOn())
                .setResource(Resource.create(
                        Attributes.builder().put("service.name", "plumbline").build()));
        exporters.forEach(exporter -> builder.addSpanProcessor(BatchSpanProcessor.builder(exporter)
                .setScheduleDelay(Duration.ofSeconds(1))
                .build()));
        provider = exporters.isEmpty() ? null : builder.build();
    }

    private static SpanExporter exporter(
            String setting,
            String base,
            String path,
            Map<String, String> headers,
            OutsideHttp http,
            UnaryOperator<SpanData> adapt) {
        if (!base.matches("https?://[^/@?\\s]+(?:/[^?\\s]*)?")
                || !headers.values().stream().allMatch(value -> value.matches("\\p{Print}*"))) {
            throw Problem.setup(
                    setting
                            + " must be a URL such as http://127.0.0.1:4318, with no password or query in it, and its key and headers plain ASCII.");
        }
        String url = base.endsWith("/v1/traces") ? base : base.replaceAll("/+$", "") + path;
        LOG.info("Traces are sent to {}", url);
        return new OtlpExporter(http, url, headers, adapt);
    }

    /** LangSmith drops a span whose parent it never gets, so there a question links to its caller's span instead. */
    private static SpanData asRoot(SpanData span) {
        if (span.getKind() != SpanKind.SERVER || !span.getParentSpanContext().isValid()) {
            return span;
        }
        return new DelegatingSpanData(span) {
            @Override
            public SpanContext getParentSpanContext() {
                return SpanContext.getInvalid();
            }

            @Override
            public List<LinkData> getLinks() {
                return List.of(LinkData.create(span.getParentSpanContext()));
            }

            @Override
            public int getTotalRecordedLinks() {
                return 1;
            }
        };
    }

    Tracer tracer() {
        return (provider == null ? TracerProvider.noop() : provider).get("plumbline");
    }

    boolean isOn() {
        return provider != null;
    }

    @Override
    public void close() {
        if (provider != null) {
            provider.close();
        }
    }
}
