package dev.plumbline.answer.gate;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.text.Passage;
import java.util.List;

/**
 * A checked draft with every claim that is not supported taken out, and citation marks set from the evidence.
 *
 * @param claims those that remain, with offsets into {@code text} and evidence numbered by {@code cited}
 * @param removed those cut, with offsets into the draft
 */
record Edit(String text, List<Passage> cited, List<CheckedClaim> claims, List<CheckedClaim> removed) {

    static Edit of(JudgedAnswer judgedAnswer, List<Passage> passages) {
        return new Editor(judgedAnswer, passages).edit();
    }
}
