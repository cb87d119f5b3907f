package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.LeadIns;
import dev.plumbline.text.english.Wording;
import java.util.List;
import java.util.Map;

/** Decides which units of a checked draft are delivered: those with a supported claim, and the layout that these need. */
final class Selection {
    private final JudgedAnswer judged;
    private final List<Unit> units;
    private final Map<Unit, List<JudgedClaim>> byUnit;

    /** The words of the question, and of the passages that support some claim. */
    private final Wording known;

    Selection(JudgedAnswer judged, List<Passage> passages, String question) {
        this.judged = judged;
        this.units = Layout.of(judged.answer());
        this.byUnit =
                judged.claims().stream().collect(groupingBy(each -> each.claim().unit()));
        this.known = Wording.of(judged.claims().stream()
                .filter(each -> each.verdict().isSupported())
                .flatMap(each -> each.verdict().evidence().stream())
                .map(quote -> passages.get(quote.n() - 1).titled())
                .distinct()
                .collect(joining("\n", question + "\n", "")));
    }

    JudgedAnswer judged() {
        return judged;
    }

    List<Unit> units() {
        return units;
    }

    List<JudgedClaim> claims(Unit unit) {
        return byUnit.getOrDefault(unit, List.of());
    }

    /** A lead-in, a header or a heading goes with the last of what stands under it. */
    boolean keeps(Unit unit) {
        List<Unit> under = under(unit);
        if (!under.isEmpty() && under.stream().noneMatch(this::keeps)) {
            return !unit.isLeadIn() && hasSupport(unit);
        }
        return hasSupport(unit)
                || isCarried(unit)
                || (!under.isEmpty() && claims(unit).isEmpty() && isTitle(unit));
    }

    /** True for a lead-in or a header that was checked as a part of the claims under it. */
    boolean isCarried(Unit unit) {
        return units.stream()
                .anyMatch(item -> unit.equals(item.lead())
                        && (item.kind() == Unit.Kind.ROW || LeadIns.isCarriedInto(item))
                        && keeps(item));
    }

    /** True when every claim of the unit is supported, and no part of it was left unchecked. */
    boolean isWhole(Unit unit) {
        return claims(unit).stream().allMatch(each -> each.verdict().isSupported())
                && (claims(unit).isEmpty()
                        || judged.ignored().stream()
                                .noneMatch(span -> span.start() < unit.span().end()
                                        && span.end() > unit.span().start()));
    }

    private boolean hasSupport(Unit unit) {
        return claims(unit).stream().anyMatch(each -> each.verdict().isSupported());
    }

    /** A title tells two lists apart. It may only name what the question or the cited passages name. */
    private boolean isTitle(Unit unit) {
        Wording words = Wording.of(unit.span().in(judged.answer()));
        return LeadIns.isTitle(unit, judged.answer())
                && !Cues.NEGATION.matcher(unit.plain()).find()
                && !Markup.LINK.matcher(unit.span().in(judged.answer())).find()
                && words.size() > 0
                && known.terms().containsAll(words.terms())
                && words.quantities().stream().allMatch(known::has);
    }

    private List<Unit> under(Unit unit) {
        List<Unit> items =
                units.stream().filter(item -> unit.equals(item.lead())).toList();
        return !items.isEmpty() || !LeadIns.isTitle(unit, judged.answer())
                ? items
                : units.stream()
                        .skip(units.indexOf(unit) + 1L)
                        .takeWhile(next -> next.kind() != Unit.Kind.HEADING)
                        .filter(next -> !claims(next).isEmpty())
                        .toList();
    }
}
