package dev.plumbline.text.english;

import dev.plumbline.text.Unit;
import java.util.regex.Pattern;

/** Decides what a heading or a list's lead-in adds to the claims under it. */
public final class LeadIns {
    private static final Pattern PRESENTING = Pattern.compile(
            "(?i)^(?:here(?: is| are|'s)|below (?:is|are)|the following (?:is|are)|these are) (?:some |a few |several )?(?:of )?");
    private static final Pattern PROCEDURE = Pattern.compile(
            "(?i).*\\b(?:steps?|instructions|directions|method|tips|ways|how to|summary|answer|sources?|references)\\b.*|(?:to|for) [^,]+(?:, (?:you|one) (?:can|should|will|need to)[\\w ]{0,24})?:");
    private static final Pattern BINDING = Pattern.compile(
            "(?i).*(?:\\b(?:not|never|no|cannot|only|unless|free|always|prohibited|forbidden|excluded)\\b|n't|[$€£%]|\\d[ -]?(?:day|hour|week|month|year)).*");

    private LeadIns() {}

    /** The words to put before an item so that it reads alone, with a space after them; or nothing. */
    public static String carriedInto(Unit item) {
        Unit lead = item.lead();
        if (!item.isListed() || lead == null) {
            return "";
        }
        String text = NonClaims.strip(lead.plain());
        boolean binding = BINDING.matcher(text).matches();
        if (NonClaims.assertsNothing(text)
                || (!binding && PROCEDURE.matcher(text).matches())) {
            return carriedInto(lead);
        }
        // A whole sentence needs its lead-in only when that narrows it: a label, a condition or a prohibition.
        boolean narrows = binding || Words.count(text) <= 4 || text.matches("(?i)(?:if|when) .*");
        if (!narrows
                && (Words.count(item.plain()) > 10
                        || TaggedSentence.of(item.plain()).isClause())) {
            return "";
        }
        return carriedInto(lead)
                + PRESENTING.matcher(text).replaceFirst("").replaceFirst("(?i)(?:,? as follows)?:?$", ": ");
    }

    /** True when the item's own lead-in is among the words that are put before it. */
    public static boolean isCarriedInto(Unit item) {
        Unit lead = item.lead();
        return lead != null
                && lead.isLeadIn()
                && !carriedInto(item).isEmpty()
                && !carriedInto(item).equals(carriedInto(lead));
    }

    /** True for a heading, a lead-in, or a line in bold that stands for a heading. */
    public static boolean isTitle(Unit unit, String text) {
        return unit.kind() == Unit.Kind.HEADING
                || unit.isLeadIn()
                || unit.span().in(text).matches("\\*\\*[^*.!]+\\*\\*");
    }

    /** True for a heading or lead-in that says nothing by itself. */
    public static boolean onlyIntroduces(Unit title) {
        String text = NonClaims.strip(title.plain());
        if (BINDING.matcher(text).matches()
                && Words.count(text) > 1
                && !text.matches("(?i)(?:what|when|why|how|who) .*")) {
            return false;
        }
        TaggedSentence parse = TaggedSentence.of(text);
        return PRESENTING.matcher(text).lookingAt()
                || PROCEDURE.matcher(text).matches()
                || Words.count(text) <= 2
                || parse.mainVerb(0, parse.size()) < 0
                || text.matches("(?i).*\\b(?:are|is|includes?|follows|following)\\W*");
    }
}
