package dev.plumbline.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * The user's own words, which no step changes, and the turns of the conversation before them.
 *
 * @param text empty for an answer that is checked without its question
 * @param earlier oldest first
 */
public record Question(String text, List<Turn> earlier) {
    /** In characters. */
    public static final int LONGEST = 2000;

    private static final int LONGEST_EARLIER_ANSWER = 600;

    public static Question of(@Nullable String text) {
        return new Question(requireNonNullElse(text, ""), List.of());
    }

    /** The question after this many of the latest ones, which give a follow-up its subject. */
    public String after(int turns) {
        return earlier.stream()
                .skip(Math.max(0, earlier.size() - turns))
                .map(turn -> turn.question() + " ")
                .collect(joining("", "", text));
    }

    /** All that the user has said in the conversation. */
    public String allAsked() {
        return after(earlier.size());
    }

    /** As an LLM reads it. */
    public String withHistory() {
        return earlier.isEmpty()
                ? text
                : earlier.stream()
                        .map(turn -> "Earlier question: " + Markup.oneLine(turn.question()) + "\nEarlier answer: "
                                + StringUtils.truncate(Markup.plain(turn.answer()), LONGEST_EARLIER_ANSWER) + "\n")
                        .collect(joining("", "", "The question now: " + text));
    }
}
