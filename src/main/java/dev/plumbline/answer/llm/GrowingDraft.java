package dev.plumbline.answer.llm;

import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.llm.ChatCall;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a draft of the writer's unfinished reply, whenever that may have one more whole claim. */
final class GrowingDraft implements ChatCall.Follower {
    /** Punctuation or a line break, any ids, and the next word. Only that word shows whether a sentence has ended. */
    private static final Pattern AFTER_A_STOP =
            Pattern.compile("[\\p{Po}\\n](?:[^\\p{L}\\[【]|[\\[【][^\\]】]{0,200}[\\]】]){0,40}+\\p{L}{1,20}+(?=(?s:.))");

    /** From here on, the reply may be the line of JSON that is not for the user. */
    private static final Pattern ORDERS = Pattern.compile("(?:```(?:json)?\\s*+|`)?\\{\\s*+(?:\"|$)");

    private final Evidence evidence;
    private final Predicate<Draft> asWritten;
    private String shown = "";

    GrowingDraft(Evidence evidence, Predicate<Draft> asWritten) {
        this.evidence = evidence;
        this.asWritten = asWritten;
    }

    @Override
    public boolean read(String soFar) {
        Matcher orders = ORDERS.matcher(soFar);
        String text = orders.find() ? soFar.substring(0, orders.start()) : soFar;
        String settled = text.substring(
                0,
                AFTER_A_STOP
                        .matcher(text)
                        .results()
                        .mapToInt(MatchResult::end)
                        .max()
                        .orElse(0));
        if (settled.equals(shown) || CheckLimits.isTooLong(settled)) {
            return false;
        }
        shown = settled;
        return asWritten.test(Draft.written(settled, evidence));
    }
}
