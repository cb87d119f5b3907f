package dev.plumbline.check.local;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import dev.plumbline.text.english.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Finds where another document says the same thing as a quote, about the same subject, but with another figure or the opposite sense. */
@Component
public class Disagreements {
    private final LocalModels models;

    Disagreements(LocalModels models) {
        this.models = models;
    }

    /** The unit of {@code other} that is at odds with the quote from {@code cited}, on what the question asks. */
    public Optional<Unit> between(Passage cited, String quote, Passage other, String question) {
        Optional<Unit> quoted = Layout.of(cited.text()).stream()
                .filter(unit -> unit.span().in(cited.text()).contains(quote))
                .findFirst();
        if (quoted.filter(unit -> !statesFact(unit)).isPresent()) {
            return Optional.empty();
        }
        String said = quoted.map(Unit::standalone).orElse(quote);
        List<Unit> alike = Layout.of(other.text()).stream()
                .filter(unit -> statesFact(unit) && sharesHalf(said, unit.standalone()))
                .toList();
        return alike.isEmpty() || isAboutAnother(cited, other, question)
                ? Optional.empty()
                : alike.stream()
                        .filter(unit -> contradicts(said, unit.standalone()))
                        .findFirst();
    }

    private static boolean statesFact(Unit unit) {
        return unit.kind() != Unit.Kind.HEADER && unit.kind() != Unit.Kind.CODE && !unit.isLeadIn();
    }

    /** Pages on two offices or two products share their sentences. What tells them apart is a name in the title or the path. */
    private static boolean isAboutAnother(Passage cited, Passage other, String question) {
        Set<String> ours = new HashSet<>(Words.terms(cited.source() + " " + cited.title()));
        ours.removeAll(Words.terms(other.source() + " " + other.titled()));
        return Cues.NAME
                        .matcher(question + ". " + cited.text())
                        .results()
                        .flatMap(name -> Words.terms(name.group()).stream())
                        .anyMatch(ours::contains)
                || (Words.terms(question).stream().anyMatch(ours::contains)
                        && Words.terms(cited.title()).stream().anyMatch(Words.terms(other.title())::contains));
    }

    /** True when the two share half of the terms of the shorter one. */
    private static boolean sharesHalf(String ours, String theirs) {
        Set<String> said = Wording.of(ours).terms();
        Set<String> stated = Wording.of(theirs).terms();
        return 2 * said.stream().filter(stated::contains).count() >= Math.max(1, Math.min(said.size(), stated.size()));
    }

    /** With the figure or the "not" put right, the two must say the same. */
    private boolean contradicts(String ours, String theirs) {
        Wording said = Wording.of(ours);
        Wording stated = Wording.of(theirs);

        if (Cues.NEGATION.matcher(ours).find() != Cues.NEGATION.matcher(theirs).find()) {
            return terms(ours).equals(terms(theirs))
                    && said.quantities().stream().allMatch(stated::has);
        }
        List<Quantity> own =
                Quantity.in(ours).stream().filter(figure -> !stated.has(figure)).toList();
        List<Quantity> rival =
                Quantity.in(theirs).stream().filter(figure -> !said.has(figure)).toList();
        // Two figures that differ are a case and its value: "4 hours after 3 years" and "6 hours after 15 years".
        if (own.size() != 1 || rival.size() != 1 || !own.get(0).isComparableTo(rival.get(0))) {
            return false;
        }
        Span mine = own.get(0).span();
        Span other = rival.get(0).span();
        Set<String> after = terms(ours.substring(mine.end()));
        Set<String> afterOther = terms(theirs.substring(other.end()));
        return (terms(ours.substring(0, mine.start())).equals(terms(theirs.substring(0, other.start())))
                        && (after.containsAll(afterOther) || afterOther.containsAll(after)))
                || meanTheSame(
                        ours, theirs.substring(0, other.start()) + mine.in(ours) + theirs.substring(other.end()));
    }

    /** Whole stems, in which "employees" and "employers" differ. */
    private static Set<String> terms(String text) {
        return Set.copyOf(Words.terms(text));
    }

    private boolean meanTheSame(String one, String other) {
        return models.entailment()
                .filter(model -> model
                        .judge(
                                List.of(new Entailment.Pair(one, other), new Entailment.Pair(other, one)),
                                Priority.ANSWER)
                        .stream()
                        .allMatch(chances ->
                                chances.filter(each -> each.entailed() > 0.5).isPresent()))
                .isPresent();
    }
}
