package dev.plumbline.telemetry;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.StepEnded;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.AuditRecord;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.LlmCalled;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * One trace for each question, from its endpoint to its audit record. A question stays on one thread and so does its audit,
 * which finds the trace again in the outbox. While either runs, the log carries the answer's id.
 */
@Component("traces")
public class Traces {
    private static final String PARENT = "traceparent";
    private static final String KIND = "langsmith.span.kind";
    private static final String LOGGED_ID = "answerId";
    private static final Pattern TRACEPARENT = Pattern.compile("00-([\\da-f]{32})-([\\da-f]{16})-[\\da-f]{2}");
    private static final ThreadLocal<Span> CURRENT = ThreadLocal.withInitial(Span::getInvalid);

    private final TraceExport export;
    private final TelemetrySettings settings;

    Traces(TraceExport export, TelemetrySettings settings) {
        this.export = export;
        this.settings = settings;
    }

    public void beginQuestion(AskRequest request, Exchange exchange) {
        SpanContext context = text(
                        begin(
                                "question",
                                SpanKind.SERVER,
                                request.id(),
                                request.sender().traceparent(),
                                exchange),
                        "input.value",
                        request.question())
                .getSpanContext();
        if (export.isOn()) {
            exchange.setVariable(PARENT, "00-" + context.getTraceId() + "-" + context.getSpanId() + "-01");
        }
    }

    public boolean isOn() {
        return export.isOn();
    }

    public void beginAudit(String id, Exchange exchange) {
        begin("audit", SpanKind.INTERNAL, id, exchange.getVariable(PARENT, String.class), exchange);
    }

    private Span begin(String name, SpanKind kind, String id, @Nullable String traceparent, Exchange exchange) {
        Matcher given = TRACEPARENT.matcher(requireNonNullElse(traceparent, ""));
        Span parent = given.matches()
                ? Span.wrap(SpanContext.createFromRemoteParent(
                        given.group(1), given.group(2), TraceFlags.getSampled(), TraceState.getDefault()))
                : Span.getInvalid();
        Span span = start(name, kind, parent, Instant.now())
                .setAttribute(KIND, "chain")
                .setAttribute("langsmith.metadata.answer_id", id)
                .setAttribute("plumbline.answer.id", id);
        CURRENT.set(span);
        MDC.put(LOGGED_ID, id);
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                Throwable failure = done.getException() != null
                        ? done.getException()
                        : done.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class);
                Optional.ofNullable(failure).flatMap(Problem::behind).ifPresent(problem -> fail(span, problem));
                span.end();
                CURRENT.remove();
                MDC.remove(LOGGED_ID);
            }

            @Override
            public boolean allowHandover() {
                return false;
            }
        });
        return span;
    }

    @EventListener
    void step(StepEnded event) {
        Answer.TraceStep step = event.step();
        Span span = start(
                        step.step(),
                        SpanKind.INTERNAL,
                        CURRENT.get(),
                        Instant.now().minusMillis(step.millis()))
                .setAttribute(KIND, event.detail() instanceof StepDetail.Retrieved ? "retriever" : "chain");
        // The other fields may hold a question's text.
        step.detail().properties().stream()
                .filter(field -> field.getValue().isNumber()
                        || field.getValue().isBoolean()
                        || Set.of("by", "mode", "verdict", "decision", "fallback")
                                .contains(field.getKey()))
                .forEach(field -> span.setAttribute(
                        "plumbline." + field.getKey(), field.getValue().asText()));
        if (event.detail() instanceof StepDetail.Retrieved retrieved) {
            text(
                    span.setAttribute("gen_ai.operation.name", "retrieval"),
                    "gen_ai.retrieval.query.text",
                    retrieved.query());
            List<Hit> hits =
                    event.inquiry().at(Stage.Found.class).rankings().get(0).hits();
            for (int i = 0; i < hits.size(); i++) {
                text(
                        span,
                        "retrieval.documents." + i + ".document.content",
                        hits.get(i).passage().text());
                text(
                        span,
                        "retrieval.documents." + i + ".document.metadata",
                        Json.write(Map.of("source", hits.get(i).passage().source())));
            }
        }
        span.end();
    }

    @EventListener
    void call(LlmCalled call) {
        Span span = start("chat " + call.model(), SpanKind.CLIENT, CURRENT.get(), call.started())
                .setAttribute(KIND, "llm")
                .setAttribute("plumbline.role", call.role().label())
                .setAttribute("gen_ai.operation.name", "chat")
                .setAttribute("gen_ai.provider.name", call.provider())
                .setAttribute("gen_ai.system", call.provider())
                .setAttribute("gen_ai.request.model", call.model())
                .setAttribute("gen_ai.usage.input_tokens", call.spent().inputTokens())
                .setAttribute("gen_ai.usage.output_tokens", call.spent().outputTokens());
        if (settings.text()) {
            span.setAttribute("gen_ai.prompt.0.role", "system")
                    .setAttribute("gen_ai.prompt.0.content", call.prompt().system())
                    .setAttribute("gen_ai.prompt.1.role", "user")
                    .setAttribute("gen_ai.prompt.1.content", call.prompt().user())
                    .setAttribute("gen_ai.completion.0.role", "assistant")
                    .setAttribute("gen_ai.completion.0.content", requireNonNullElse(call.reply(), ""));
        }
        Optional.ofNullable(call.failure()).ifPresent(failure -> fail(span, failure));
        span.end();
    }

    @EventListener
    void recorded(Transcript transcript) {
        text(
                CURRENT.get()
                        .setAttribute(
                                "plumbline.status", transcript.answer().status().label()),
                "output.value",
                transcript.answer().answer());
    }

    @EventListener
    void judged(AuditRecord audit) {
        Json.object(
                        "faithfulness",
                        audit.scores().faithfulness(),
                        "answer_relevance",
                        audit.scores().answerRelevance(),
                        "draft_faithfulness",
                        audit.draftCheck() == null ? null : audit.draftCheck().faithfulness())
                .forEach((name, score) -> CURRENT.get()
                        .addEvent(
                                "gen_ai.evaluation.result",
                                Attributes.builder()
                                        .put("gen_ai.evaluation.name", name)
                                        .put("gen_ai.evaluation.score.value", (Double) score)
                                        .build()));
    }

    private Span start(String name, SpanKind kind, Span parent, Instant at) {
        Span span = export.tracer()
                .spanBuilder(name)
                .setSpanKind(kind)
                .setParent(Context.root().with(parent))
                .setStartTimestamp(at)
                .startSpan();
        String experiment = settings.experiment();
        return experiment == null
                ? span
                : span.setAttribute("langsmith.span.tags", experiment)
                        .setAttribute("langsmith.metadata.experiment", experiment);
    }

    private Span text(Span span, String name, String text) {
        return settings.text() ? span.setAttribute(name, text) : span;
    }

    /** A server's complaint may quote the prompt, so the detail counts as text. */
    private void fail(Span span, Problem problem) {
        span.setStatus(StatusCode.ERROR)
                .setAttribute("error.type", problem.details().type())
                .addEvent(
                        "exception",
                        Attributes.builder()
                                .put("exception.type", problem.details().type())
                                .put(
                                        "exception.message",
                                        settings.text()
                                                ? problem.detail()
                                                : problem.details().title())
                                .build());
    }
}
