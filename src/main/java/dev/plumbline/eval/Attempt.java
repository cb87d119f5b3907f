package dev.plumbline.eval;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer to score, with the passages behind it.
 *
 * @param passages what the search found, best first; null when a file holds the answer without its contexts
 * @param recorded Plumbline's own Answer, when the question was asked
 */
public record Attempt(
        Status status,
        String answer,
        @Nullable List<Passage> passages,
        @Nullable Answer recorded) {
    /** A bare "Yes" makes no claim either, but is no refusal. */
    public static Attempt heldBy(Example example, String answer) {
        boolean refusal = Words.isBlank(answer)
                || (ClaimSplitter.split(answer, example.question()).claims().isEmpty()
                        && !answer.matches("(?is)\\W*(?:yes|no|[a-z])\\W*"));
        List<String> contexts = example.contexts();
        return new Attempt(
                Status.announcedBy(answer).orElse(refusal ? Status.NOT_FOUND : Status.ANSWERED),
                answer,
                contexts == null ? null : contexts.stream().map(Passage::of).toList(),
                null);
    }

    public boolean isDelivered() {
        return status == Status.ANSWERED;
    }
}
