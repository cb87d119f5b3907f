package dev.plumbline.answer;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import org.apache.camel.Handler;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ApplicationEventPublisherAware;

/** One step of answering. It enforces the deadline, times the step, and adds it to the trace. */
public abstract class Step implements ApplicationEventPublisherAware {

    /** The inquiry after the step, and what the trace should say of it. */
    public record Result(Inquiry inquiry, StepDetail detail) {}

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
        Cancellation.check();
        Result result = Cancellation.until(
                inquiry.terms().deadline(),
                "The question ran out of time in its " + name + " step. Try again, or raise plumbline.answer.deadline.",
                () -> run(inquiry, budget));
        Answer.TraceStep step = Answer.TraceStep.of(
                name,
                (System.nanoTime() - started) / 1_000_000,
                result.detail(),
                budget.fallback().orElse(null));
        Inquiry next = result.inquiry().tracing(step, budget.spent());
        new StepEnded(next, result.detail()).announce(events);
        return next;
    }

    protected abstract Result run(Inquiry inquiry, Budget budget);
}
