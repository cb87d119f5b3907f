package dev.plumbline.answer;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.camel.Handler;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ApplicationEventPublisherAware;

/** One step of answering. This is the one place that keeps the deadline, and that sees every step end. */
public abstract class Step implements ApplicationEventPublisherAware {

    /** The inquiry after the step, and what the trace should say of it. */
    protected record Result(Inquiry inquiry, Map<String, Object> detail) {}

    private final String name;

    private ApplicationEventPublisher events = event -> {};

    protected Step(String name) {
        this.name = name;
    }

    @Override
    public void setApplicationEventPublisher(ApplicationEventPublisher publisher) {
        events = publisher;
    }

    @Handler
    public Inquiry apply(Inquiry inquiry) {
        Budget budget = new Budget(inquiry.terms().deadline());
        if (budget.left().isNegative()) {
            throw new Problem(
                    Problem.Kind.TIMEOUT,
                    "The question ran out of time before its " + name
                            + " step. Try again, or raise plumbline.answer.deadline.");
        }
        long started = System.nanoTime();
        Result result = run(inquiry, budget);
        Map<String, Object> detail = new LinkedHashMap<>(result.detail());
        budget.fallback().ifPresent(model -> detail.put("fallback", model));
        Answer.TraceStep step = new Answer.TraceStep(
                name, (System.nanoTime() - started) / 1_000_000, Collections.unmodifiableMap(detail));
        Inquiry next = result.inquiry().tracing(step, budget.spent());
        events.publishEvent(new StepEnded(next));
        return next;
    }

    protected abstract Result run(Inquiry inquiry, Budget budget);

    protected static Result result(Inquiry inquiry, @Nullable Object... detail) {
        return new Result(inquiry, Json.object(detail));
    }
}
