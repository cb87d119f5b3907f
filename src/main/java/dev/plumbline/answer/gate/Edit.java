package dev.plumbline.answer.gate;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Ignored;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.text.Passage;
import java.util.List;

/**
 * A checked draft with every claim that is not supported taken out, and citation marks set from the evidence.
 *
 * @param claims those that remain, with offsets into {@code text} and evidence numbered by {@code cited}
 * @param titles the headings and lead-ins that stay as layout, though no claim holds them
 * @param removed those cut, with offsets into the draft
 */
record Edit(
        String text, List<Passage> cited, List<CheckedClaim> claims, List<Ignored> titles, List<CheckedClaim> removed) {

    static Edit of(JudgedAnswer judgedAnswer, List<Passage> passages, String question) {
        return new Editor(new Selection(judgedAnswer, passages, question), passages).edit();
    }
}
