package dev.plumbline.answer;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.text.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a question ends. */
public sealed interface Outcome {
    Status status();

    String text();

    /** The claims that the gate cut. */
    List<CheckedClaim> removed();

    /**
     * Evidence in {@code check} and {@code removed} is numbered by {@code cited}.
     *
     * @param check null in observe mode
     * @param relevance how well it answers the question, if an LLM or the quoter has said
     */
    record Answered(
            String text,
            List<Passage> cited,
            @Nullable Check check,
            List<CheckedClaim> removed,
            Attempt.Written written,
            @Nullable Double relevance)
            implements Outcome {
        @Override
        public Status status() {
            return Status.ANSWERED;
        }
    }

    record Declined(Status status, String text, List<CheckedClaim> removed) implements Outcome {}
}
