package dev.plumbline.models.calibration;

import java.util.Locale;

/** Each choice that rests on a model's output. "plumbline fit" fits its weights and its threshold. */
public enum Decision {
    /** This passage holds the answer. Hits are ordered by the chance. */
    RANK,
    /** The question is about something that the documents cover. */
    ON_TOPIC,
    /** This hit may help to answer, so a writer should see it. */
    RELEVANT,
    /** This sentence, item or row belongs in the quote from its passage. */
    SENTENCE,
    /** This table row belongs in the quote beside the best unit. Another row is usually about another thing. */
    ROW,
    /** This quote has enough of a chance to be worth the reader's time. */
    WORTH_READING,
    /** This quote is the right answer. */
    QUOTE,
    /** This answer is about what was asked. */
    RESOLVES,
    /** The sources do not support this claim. */
    UNSUPPORTED,
    /** This claim is doubtful enough to be worth the reader's time. */
    DOUBTFUL,
    /** The sources do not bear this yes or no out. */
    WRONG_REPLY,
    /** The local verdict on this claim is wrong, so a second opinion is worth its call. */
    UNSETTLED,
    /** These two questions ask for the same thing. */
    SAME_GAP;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
