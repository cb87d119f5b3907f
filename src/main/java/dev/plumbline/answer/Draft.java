package dev.plumbline.answer;

import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.text.Passage;
import java.util.List;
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

    public Draft checked(JudgedAnswer result) {
        return new Draft(text, passages, repairs, result);
    }
}
