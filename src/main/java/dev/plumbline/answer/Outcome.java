package dev.plumbline.answer;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.text.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a question ends. Evidence in {@code check} and {@code removed} is numbered by {@code cited}. */
public record Outcome(
        Status status,
        String text,
        List<Passage> cited,
        @Nullable Check check,
        List<CheckedClaim> removed,
        @Nullable Double relevance,
        List<String> unanswered) {

    public static Outcome declined(Status status, List<CheckedClaim> removed) {
        return new Outcome(
                status,
                status.text,
                List.of(),
                null,
                removed.stream().map(claim -> claim.renumbered(n -> 0)).toList(),
                null,
                List.of());
    }
}
