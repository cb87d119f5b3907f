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
 * @param statement the clause after any lead-in that it depends on: what is checked
 * @param antecedent the earlier unit whose subject stands in for this one's pronoun
 */
public record Claim(
        Unit unit,
        Span span,
        String clause,
        String statement,
        @Nullable Unit antecedent) {}
