package dev.plumbline.answer;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Problem;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Someone who follows one question while it is answered. What they were sent is kept here, since it outlasts a step that fails. */
public final class Listener {
    static final Listener NOBODY = new Listener(step -> {}, null);

    private final Consumer<StepEnded> steps;
    private final @Nullable Consumer<String> deltas;
    private Sent sent = Sent.NOTHING;
    private @Nullable Inquiry latest;

    /** With no consumer of deltas, no text goes out before the answer is recorded. */
    public Listener(Consumer<StepEnded> steps, @Nullable Consumer<String> deltas) {
        this.steps = steps;
        this.deltas = deltas;
    }

    public void stepEnded(StepEnded event) {
        if (takesDeltas()) {
            latest = event.inquiry();
        }
        steps.accept(event);
    }

    public boolean takesDeltas() {
        return deltas != null;
    }

    public Sent sent() {
        return sent;
    }

    /** Passes on what it has beyond the text that was sent so far. */
    public void send(Sent more) {
        String delta = restOf(more.text());
        sent = more;
        requireNonNull(deltas).accept(delta);
    }

    /** The part of an answer's text that has not been sent. */
    public String restOf(String text) {
        return text.substring(sent.text().length());
    }

    /** The question as it stood before the step that failed, if any text had been sent. */
    public Optional<Inquiry> brokenOff(Exception failure) {
        return Optional.ofNullable(sent.shown())
                .map(shown -> requireNonNull(latest)
                        .ending(new Outcome.BrokenOff(shown, Problem.of(failure).kind())));
    }
}
