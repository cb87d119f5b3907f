package dev.plumbline.check.exact;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Wording;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds where another document says the same thing as a quote, but with another figure or the opposite sense. */
public final class Disagreement {

    private Disagreement() {}

    /** The unit of {@code other} that is at odds with the quote from {@code cited}, on what the question asks. */
    public static Optional<Unit> between(Passage cited, String quote, Passage other, String question) {
        String said = Layout.of(cited.text()).stream()
                .filter(unit -> unit.span().in(cited.text()).contains(quote))
                .findFirst()
                .map(Unit::standalone)
                .orElse(quote);
        Wording ours = Wording.of(said);
        Set<String> asked = new HashSet<>(Wording.of(question).terms());
        asked.retainAll(ours.terms());
        return Layout.of(other.text()).stream()
                .filter(unit -> unit.kind() != Unit.Kind.HEADER && !unit.isLeadIn())
                .filter(unit -> {
                    Wording theirs = Wording.of(unit.standalone());
                    double alike = (double) ours.terms().stream()
                                    .filter(theirs.terms()::contains)
                                    .count()
                            / Math.max(
                                    2,
                                    Math.max(ours.terms().size(), theirs.terms().size()));
                    boolean otherFigure = ours.hasFigureAtOddsWith(theirs);
                    boolean opposite = Cues.NEGATION.matcher(said).find()
                            != Cues.NEGATION.matcher(unit.standalone()).find();
                    boolean sameSubject = asked.isEmpty()
                            ? alike >= 0.75
                            : alike >= 0.5
                                    && Wording.of(other.title() + " " + unit.standalone())
                                            .terms()
                                            .containsAll(asked);
                    return sameSubject && (otherFigure || (opposite && alike >= 0.8));
                })
                .findFirst();
    }
}
