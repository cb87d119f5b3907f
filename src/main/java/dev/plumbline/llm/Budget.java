package dev.plumbline.llm;

import java.time.Duration;
import java.time.Instant;

/** The deadline of a piece of work, and a tally of the LLM calls made for it. Used by one thread. */
public final class Budget {

    /** Calls that got a reply, and their tokens as the servers counted them. */
    public record Spent(int llmCalls, long inputTokens, long outputTokens) {
        public static final Spent NOTHING = new Spent(0, 0, 0);

        public Spent plus(Spent more) {
            return new Spent(
                    llmCalls + more.llmCalls, inputTokens + more.inputTokens, outputTokens + more.outputTokens);
        }
    }

    private final Instant deadline;
    private Spent spent = Spent.NOTHING;

    public Budget(Instant deadline) {
        this.deadline = deadline;
    }

    public static Budget of(Duration time) {
        return new Budget(Instant.now().plus(time));
    }

    public Duration left() {
        return Duration.between(Instant.now(), deadline);
    }

    public Spent spent() {
        return spent;
    }

    void add(Spent more) {
        spent = spent.plus(more);
    }
}
