package dev.plumbline.telemetry;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import io.opentelemetry.exporter.internal.otlp.traces.TraceRequestMarshaler;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;

/**
 * Sends spans by OTLP over HTTP. OpenTelemetry's own exporter cannot answer a proxy's challenge. On Java's HTTP client it also
 * offers an upgrade to HTTP/2, at which a collector on uvicorn answers 200 and drops the spans.
 */
final class OtlpExporter implements SpanExporter {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Set<Integer> PASSING = Set.of(429, 502, 503, 504);
    private static final Retries RETRIES = Retries.of(3, TIMEOUT);

    private final FailureLog failures = new FailureLog(OtlpExporter.class, "Traces are lost");
    private final OutsideHttp http;
    private final String url;
    private final Map<String, String> headers;
    private final UnaryOperator<SpanData> adapt;

    OtlpExporter(OutsideHttp http, String url, Map<String, String> headers, UnaryOperator<SpanData> adapt) {
        this.http = http;
        this.url = url;
        this.headers = headers;
        this.adapt = adapt;
    }

    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
        try {
            OutsideHttp.Reply reply = RETRIES.repeat(
                    sent -> PASSING.contains(sent.status()),
                    sent -> Retries.retryAfter(sent.retryAfter()),
                    () -> send(spans));
            if (reply.isSuccess()) {
                failures.clear();
                return CompletableResultCode.ofSuccess();
            }
            failures.report(url + " did not take them (HTTP " + reply.status() + ")");
        } catch (CompletionException e) {
            failures.report(url + " did not take them (" + Problem.rootMessage(e) + ")");
        }
        return CompletableResultCode.ofFailure();
    }

    private OutsideHttp.Reply send(Collection<SpanData> spans) {
        try {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            TraceRequestMarshaler.create(spans.stream().map(adapt).toList()).writeBinaryTo(body);
            return http.send(OutsideHttp.post(url, headers, body.toByteArray(), "application/x-protobuf"), TIMEOUT);
        } catch (IOException | TimeoutException e) {
            throw new CompletionException(e);
        }
    }

    @Override
    public CompletableResultCode flush() {
        return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
        return CompletableResultCode.ofSuccess();
    }
}
