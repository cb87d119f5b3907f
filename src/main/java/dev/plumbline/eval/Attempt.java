package dev.plumbline.eval;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
    /** A server's answer shows only the passages that it cites, or for a decline the nearest. A verified one rests on its owner's word. */
    public static Attempt of(Answer answer) {
        return new Attempt(
                answer.status(),
                answer.answer(),
                answer.verified() != null
                        ? null
                        : Stream.concat(answer.citations().stream(), answer.nearest().stream())
                                .map(Answer.Citation::passage)
                                .toList(),
                answer);
    }

    /** An answer in which every sentence is an aside, such as "I do not know", is a refusal. */
    public static Attempt heldBy(Example example, String answer, Predicate<String> isAside) {
        boolean refusal = Layout.of(answer).stream().allMatch(unit -> isAside.test(unit.plain()));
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
