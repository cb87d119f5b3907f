package dev.plumbline.answer;

import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text written from passages.
 *
 * @param repairs how many repairs the question had used when this was written
 * @param judgedAnswer null until it is checked
 */
public record Draft(
        String text,
        List<Passage> passages,
        int repairs,
        @Nullable JudgedAnswer judgedAnswer) {
    private static final Pattern MARKED_LINE = Pattern.compile("(?m)^(.*\\S) (?:\\[\\d{1,2}]){1,9}$");

    /** The gate sets its own citation marks, so it takes the writer's out: also one that ends a line of code which a passage has without it. */
    public static Draft forGate(String written, List<Passage> passages, int repairs) {
        Predicate<String> isInPassage =
                line -> passages.stream().anyMatch(passage -> passage.text().contains(line.strip()));
        String text = MARKED_LINE
                .matcher(Markup.withoutCitations(written))
                .replaceAll(line -> isInPassage.test(line.group(1)) && !isInPassage.test(line.group()) ? "$1" : "$0");
        return new Draft(text.strip(), passages, repairs, null);
    }

    public Draft checked(JudgedAnswer result) {
        return new Draft(text, passages, repairs, result);
    }
}
