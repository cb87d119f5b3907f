package dev.plumbline.answer;

import dev.plumbline.base.Problem;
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
     * @param isWithdrawn true when the judge failed what had already been sent
     */
    record Answered(
            String text,
            List<Passage> cited,
            @Nullable Check check,
            List<CheckedClaim> removed,
            Attempt.Written written,
            @Nullable Double relevance,
            boolean isWithdrawn)
            implements Outcome {
        @Override
        public Status status() {
            return Status.ANSWERED;
        }
    }

    /** The question failed after the start of its answer had been sent. */
    record BrokenOff(Answered sent, Problem.Kind cause) implements Outcome {
        @Override
        public Status status() {
            return Status.FAILED;
        }

        @Override
        public String text() {
            return sent.text();
        }

        @Override
        public List<CheckedClaim> removed() {
            return List.of();
        }
    }

    record Declined(Status status, String text, List<CheckedClaim> removed) implements Outcome {}
}
