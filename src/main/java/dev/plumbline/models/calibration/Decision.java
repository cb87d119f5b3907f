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
    /** This hit has enough of a chance to be worth reading closely. */
    WORTH_READING,
    /** If the documents have the answer, this quote is it. Quotes are ordered by the chance. */
    CHOICE,
    /** The chosen quotes are the right answer. The chance is the answer's confidence. */
    QUOTE,
    /** On the judge's second look, this answer misses its question. */
    MISSES,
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
