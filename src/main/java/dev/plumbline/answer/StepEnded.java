package dev.plumbline.answer;

import org.springframework.context.ApplicationEventPublisher;

/** The event of a step's end, published on the thread that ran it. The step is the last of the inquiry's trace. */
public record StepEnded(Inquiry inquiry, StepDetail detail) {

    public Answer.TraceStep step() {
        return inquiry.trace().get(inquiry.trace().size() - 1);
    }

    public void announce(ApplicationEventPublisher events) {
        events.publishEvent(this);
        inquiry.listener().stepEnded(this);
    }
}
