package dev.plumbline.llm;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The deadline of a piece of work, and a tally of the LLM calls made for it. Used by one thread. */
public final class Budget {

    /**
     * Calls that got a reply, and their tokens as the servers counted them.
     *
     * @param cost null without a call, and when the price table lacks a model that was called
     */
    public record Spent(
            int llmCalls,
            long inputTokens,
            long outputTokens,
            @Nullable Double cost) {
        public static final Spent NOTHING = new Spent(0, 0, 0, null);

        public Spent plus(Spent more) {
            if (llmCalls == 0 || more.llmCalls == 0) {
                return llmCalls == 0 ? more : this;
            }
            return new Spent(
                    llmCalls + more.llmCalls,
                    inputTokens + more.inputTokens,
                    outputTokens + more.outputTokens,
                    cost == null || more.cost == null ? null : cost + more.cost);
        }
    }

    private final Instant deadline;
    private Spent spent = Spent.NOTHING;

    private @Nullable String fallback;
    private @Nullable Budget whole;
    private boolean isBackground;

    public Budget(Instant deadline) {
        this.deadline = deadline;
    }

    public static Budget of(Duration time) {
        return new Budget(Instant.now().plus(time));
    }

    /** For bulk work that nobody waits for. Its calls give way to the others, and its failures do not pause them. */
    public static Budget inBackground(Duration time) {
        Budget budget = of(time);
        budget.isBackground = true;
        return budget;
    }

    boolean isBackground() {
        return isBackground;
    }

    /** The same with a deadline that much earlier. What it spends counts here too. */
    public Budget leaving(Duration time) {
        Budget part = new Budget(deadline.minus(time));
        part.whole = this;
        part.isBackground = isBackground;
        return part;
    }

    public Duration left() {
        return Duration.between(Instant.now(), deadline);
    }

    public Spent spent() {
        return spent;
    }

    /** The fallback's name, if it made any of the calls. */
    public Optional<String> fallback() {
        return Optional.ofNullable(fallback);
    }

    void noteFallback(String name) {
        fallback = name;
        if (whole != null) {
            whole.noteFallback(name);
        }
    }

    void add(Spent more) {
        spent = spent.plus(more);
        if (whole != null) {
            whole.add(more);
        }
    }
}
