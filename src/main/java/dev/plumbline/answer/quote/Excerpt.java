package dev.plumbline.answer.quote;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A choice of units from one passage, each with what it cannot be understood without. */
final class Excerpt {

    private final Passage passage;
    private final List<Unit> units;
    private final Set<Unit> chosen = new HashSet<>();

    Excerpt(Passage passage) {
        this.passage = passage;
        this.units = Layout.of(passage.text());
    }

    List<Unit> quotable() {
        return units.stream()
                .filter(unit -> unit.kind() != Unit.Kind.HEADER && !unit.plain().endsWith("?"))
                .filter(unit -> !unit.isLeadIn() || units.stream().anyMatch(item -> unit.equals(item.lead())))
                .toList();
    }

    boolean isEmpty() {
        return chosen.isEmpty();
    }

    int words() {
        return words(chosen);
    }

    /** Adds the unit, with as much of its list as fits. */
    void add(Unit unit, int maxWords) {
        List<Unit> companions = companions(unit);
        if (!addIfWithin(unit, maxWords)) {
            chosen.addAll(withContext(unit));
            for (Unit next : units.subList(units.indexOf(unit) + 1, units.size())) {
                if (!companions.contains(next) || words() + Words.count(next.plain()) + 2 > maxWords) {
                    break;
                }
                chosen.addAll(withContext(next));
            }
        }
    }

    /** Adds the unit and its companions, unless the excerpt would grow beyond the length. */
    boolean addIfWithin(Unit unit, int maxWords) {
        Set<Unit> grown = new HashSet<>(chosen);
        companions(unit).forEach(each -> grown.addAll(withContext(each)));
        return words(grown) <= maxWords && (chosen.addAll(grown) || !chosen.isEmpty());
    }

    /**
     * A lead-in brings its list, a step its procedure, and any unit a following exception to it. An item stands alone
     * only as the answer itself; as an extra it brings its list, or it would pass for the whole of it.
     */
    private List<Unit> companions(Unit unit) {
        boolean wholeBlock =
                unit.kind() == Unit.Kind.STEP || (unit.isListed() && unit.lead() != null && !chosen.isEmpty());
        int next = units.indexOf(unit) + 1;
        return units.stream()
                .filter(other -> other.equals(unit)
                        || unit.equals(other.lead())
                        || (wholeBlock && other.block() == unit.block())
                        || (units.indexOf(other) == next
                                && other.block() == unit.block()
                                && Cues.QUOTE_EXCEPTION.matcher(other.plain()).lookingAt()))
                .toList();
    }

    private Set<Unit> withContext(Unit unit) {
        Set<Unit> needed = new HashSet<>(Set.of(unit));
        int at = units.indexOf(unit);
        if (at > 0
                && units.get(at - 1).block() == unit.block()
                && (Cues.QUOTE_NEEDS_PREVIOUS.matcher(unit.plain()).lookingAt()
                        || (unit.isListed() && !between(units.get(at - 1), unit).contains("\n")))) {
            needed.addAll(withContext(units.get(at - 1)));
        }
        if (unit.lead() != null) {
            needed.addAll(withContext(unit.lead()));
        }
        return needed;
    }

    /** Counts a list marker and a citation mark as words, as a reader's word count would. */
    private int words(Set<Unit> some) {
        return some.stream()
                .mapToInt(unit -> Words.count(unit.span().in(passage.text())) + (unit.isListed() ? 2 : 1))
                .sum();
    }

    /** The chosen units in their order and layout. */
    String text() {
        String source = passage.text();
        StringBuilder text = new StringBuilder();
        Unit last = null;
        for (Unit unit : units.stream().filter(chosen::contains).toList()) {
            String before = source.substring(
                    source.lastIndexOf('\n', unit.span().start()) + 1,
                    unit.span().start());
            boolean startsLine = before.codePoints().noneMatch(Character::isLetter);
            if (last != null) {
                boolean runsOn = last.block() == unit.block() && !startsLine && last.kind() != Unit.Kind.CODE;
                text.append(runsOn ? " " : last.block() == unit.block() || last.equals(unit.lead()) ? "\n" : "\n\n");
            }
            text.append(unit.isListed() && startsLine ? before : "")
                    .append(unit.span().in(source));
            if (unit.kind() == Unit.Kind.HEADER) {
                text.append("\n")
                        .append("|---"
                                .repeat(Layout.cells(unit.span().in(source)).size()))
                        .append("|");
            }
            last = unit;
        }
        return Markup.withoutCitations(text.toString());
    }

    private String between(Unit first, Unit second) {
        return passage.text().substring(first.span().end(), second.span().start());
    }
}
