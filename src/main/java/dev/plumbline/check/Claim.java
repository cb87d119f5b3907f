package dev.plumbline.check;

import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import org.jspecify.annotations.Nullable;

/**
 * One fact that an answer asserts.
 *
 * @param unit the sentence, item or row that holds it
 * @param span where its own words stand
 * @param clause the fact as a sentence, with its subject filled in
 * @param lead the lead-in that it depends on, with a space after it; or empty
 * @param otherReading the clause with its pronoun taken another way
 * @param antecedent the unit whose subject stands in for this one's pronoun
 * @param isYes for a reply to a polar question, which reply it is; else null
 */
public record Claim(
        Unit unit,
        Span span,
        String clause,
        String lead,
        @Nullable String otherReading,
        @Nullable Unit antecedent,
        @Nullable Boolean isYes) {

    /** A whole unit that needs no context but its lead-in. */
    public static Claim of(Unit unit, Span span, String clause, String lead) {
        return new Claim(unit, span, clause, lead, null, null, null);
    }

    public boolean isReply() {
        return isYes != null;
    }

    public boolean isCode() {
        return unit.kind() == Unit.Kind.CODE;
    }

    /** What is checked. */
    public String statement() {
        return lead + clause;
    }

    public Claim reading(Span words, String sentence) {
        return new Claim(unit, words, sentence, lead, null, antecedent, isYes);
    }
}
