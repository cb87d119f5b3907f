package dev.plumbline.text.english;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A reply to a polar question, however it is worded: "Yes", "Not yet", "I'm afraid not", "You can't".
 *
 * @param length of its words at the start of the sentence
 * @param isCourtesy true for a word that may only be politeness, as "Sure" is before an answer to "How...?"
 */
public record YesOrNo(boolean isYes, int length, boolean isCourtesy) {

    private static final String SUBJECT = "(?:you|it|they|we|there|that|he|she)";
    private static final String VERB = "(?:can|may|do|does|did|is|are|will|should|must|could|would|has|have|need)";
    private static final String AFFIRMED = SUBJECT + "(?: sure| certainly| definitely)? " + VERB + "(?: to)?";
    private static final String DENIED =
            SUBJECT + "(?: (?:" + VERB + "(?: ?not|n't)|can't|won't)|'(?:s|re) not)(?: (?:need|have) to)?";
    private static final Pattern OPENING = Pattern.compile(
            "(?i)(?:(?:the )?(?:short |simple )?answer(?: is|:) |in short[,:] |(?:unfortunately|sadly|sorry|actually|well|good news|so|generally|usually|normally|probably|(?:i'm|i am) (?:afraid|sorry))(?:[,:!]|, but)? )?"
                    + "(?:(?<no>(?:no|nope|nah|negative|never|no way|no need|(?:absolutely |certainly |definitely |of course )?not(?: (?:yet|quite|really|at all|any ?more|usually|normally|currently|necessarily|exactly|always|in (?:this|your) case))?)(?:,? "
                    + DENIED + ")?|" + DENIED + ")"
                    + "|(?:yes(?: indeed)?|yep|yup|yeah|indeed|(?:that's |that is )?(?:correct|right|fine)|affirmative|go ahead|(?<courtesy>sure(?: thing)?|of course|certainly|absolutely|definitely|no problem|okay|ok))(?:,? "
                    + AFFIRMED + ")?|" + AFFIRMED + ")"
                    + "(?:[.!]*$|(?=[,;:] | [-–—] |[–—]))");

    /** The reply that the sentence opens with, or is. */
    public static Optional<YesOrNo> opening(String sentence) {
        Matcher reply = OPENING.matcher(sentence.replace('’', '\''));
        return reply.lookingAt()
                ? Optional.of(new YesOrNo(reply.group("no") == null, reply.end(), reply.group("courtesy") != null))
                : Optional.empty();
    }
}
