package dev.plumbline.telemetry;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.StepEnded;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.AuditRecord;
import dev.plumbline.audit.Feedback;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.llm.LlmCalled;
import dev.plumbline.records.Outbox;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The service's own metrics. Only a server has a registry and an outbox for them. */
@Component
@ConditionalOnWebApplication
class Meters {
    private static final Duration[] TIMES = LongStream.of(
                    10, 50, 100, 250, 500, 1000, 2000, 5000, 10_000, 30_000, 120_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private static final int MOST_BOTS = 20;

    private final Set<String> bots = new HashSet<>();
    private final MeterRegistry registry;

    Meters(MeterRegistry registry, Outbox outbox) {
        this.registry = registry;
        Gauge.builder("plumbline.outbox.depth", outbox, Outbox::depth)
                .description("Answers that still owe an audit record")
                .register(registry);
        // From zero, so that the first of each shows as a rise.
        Arrays.stream(Status.values())
                .filter(status -> status != Status.FAILED)
                .forEach(status -> registry.counter("plumbline.answers", "status", status.label()));
        registry.counter("plumbline.answers.withdrawn");
        Stream.of("true", "false").forEach(helpful -> registry.counter("plumbline.feedback", "helpful", helpful));
        Arrays.stream(Check.Verdict.values())
                .forEach(verdict -> registry.counter("plumbline.drafts", "verdict", verdict.name()));
        registry.summary("plumbline.draft.faithfulness");
        registry.summary("plumbline.observed.faithfulness", "bot", "other");
    }

    /** The first bots to come keep their names as labels, and the others share one. */
    private synchronized String label(String bot) {
        return bots.contains(bot) || (bots.size() < MOST_BOTS && bots.add(bot)) ? bot : "other";
    }

    @EventListener
    void rated(Feedback feedback) {
        if (feedback.helpful() != null) {
            registry.counter("plumbline.feedback", "helpful", feedback.helpful().toString())
                    .increment();
        }
    }

    @EventListener
    void step(StepEnded event) {
        Timer.builder("plumbline.step")
                .tag("step", event.step().step())
                .serviceLevelObjectives(TIMES)
                .register(registry)
                .record(event.step().millis(), TimeUnit.MILLISECONDS);
    }

    @EventListener
    void recorded(Transcript transcript) {
        Answer answer = transcript.answer();
        registry.counter("plumbline.answers", "status", answer.status().label()).increment();
        registry.counter("plumbline.rewrites").increment(answer.usage().rewrites());
        Timer.builder("plumbline.latency")
                .serviceLevelObjectives(TIMES)
                .register(registry)
                .record(answer.usage().millis(), TimeUnit.MILLISECONDS);
    }

    @EventListener
    void judged(AuditRecord audit) {
        registry.counter("plumbline.answers.withdrawn").increment(audit.withdrawn() ? 1 : 0);
        Check draft = audit.draftCheck();
        if (!audit.bot().equals(Transcript.OWN_BOT)) {
            String bot = label(audit.bot());
            registry.counter(
                            "plumbline.observations",
                            "bot",
                            bot,
                            "verdict",
                            draft == null ? "NOT_DRAWN" : draft.verdict().name())
                    .increment();
            Optional.ofNullable(draft)
                    .map(Check::faithfulness)
                    .ifPresent(registry.summary("plumbline.observed.faithfulness", "bot", bot)::record);
        } else if (draft != null) {
            registry.counter("plumbline.drafts", "verdict", draft.verdict().name())
                    .increment();
            Optional.ofNullable(draft.faithfulness())
                    .ifPresent(registry.summary("plumbline.draft.faithfulness")::record);
        }
    }

    @EventListener
    void call(LlmCalled call) {
        Tags tags = Tags.of("role", call.role().label(), "model", call.model());
        registry.counter(
                        "plumbline.llm.calls",
                        tags.and(
                                "outcome",
                                call.failure() == null
                                        ? "ok"
                                        : call.failure().kind() == Problem.Kind.GONE ? "stopped" : "failed"))
                .increment();
        registry.counter("plumbline.llm.tokens", tags.and("type", "input"))
                .increment((double) call.spent().inputTokens());
        registry.counter("plumbline.llm.tokens", tags.and("type", "output"))
                .increment((double) call.spent().outputTokens());
        registry.counter("plumbline.llm.cost", tags)
                .increment(requireNonNullElse(call.spent().cost(), 0.0));
    }
}
