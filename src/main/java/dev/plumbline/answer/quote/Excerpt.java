package dev.plumbline.answer.quote;

import dev.plumbline.answer.Quote;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A choice of units from one passage, each with what it cannot be understood without. */
public final class Excerpt {
    private final Passage passage;
    private final List<Unit> units;
    private final Set<Unit> chosen = new HashSet<>();
    private boolean isCut;

    Excerpt(Passage passage) {
        this.passage = passage;
        this.units = Layout.of(passage.text());
    }

    public static String text(Quote quote) {
        return of(quote.passage(), quote.units()).text();
    }

    static Excerpt of(Passage passage, Set<Unit> units) {
        Excerpt excerpt = new Excerpt(passage);
        excerpt.chosen.addAll(units);
        return excerpt;
    }

    List<Unit> quotable() {
        return units.stream()
                .filter(unit -> unit.kind() != Unit.Kind.HEADER && !unit.plain().endsWith("?"))
                .filter(unit -> !unit.isLeadIn() || !introducedBy(unit).isEmpty())
                .toList();
    }

    Set<Unit> chosen() {
        return Set.copyOf(chosen);
    }

    boolean isEmpty() {
        return chosen.isEmpty();
    }

    boolean isCut() {
        return isCut;
    }

    /** True when the last or the first units of the passage were chosen as a list, a table or code, which may go on beyond it. */
    boolean reachesAnEdge() {
        return Stream.of(units.get(0), units.get(units.size() - 1))
                .filter(edge -> edge.kind() != Unit.Kind.SENTENCE && chosen.contains(edge))
                .anyMatch(edge ->
                        edge.kind() == Unit.Kind.CODE || (block(edge).size() > 2 && chosen.containsAll(block(edge))));
    }

    int words() {
        return words(chosen);
    }

    /** Adds the units in their order as far as they fit, and the first of them in any case. */
    void add(List<Unit> some, int maxWords) {
        for (Unit unit : some) {
            if (!addIfWithin(List.of(unit), chosen.isEmpty() ? Integer.MAX_VALUE : maxWords)) {
                isCut = true;
                return;
            }
        }
    }

    /** Adds the units, unless the excerpt would grow beyond the length. */
    boolean addIfWithin(List<Unit> some, int maxWords) {
        Set<Unit> grown = new HashSet<>(chosen);
        some.forEach(each -> grown.addAll(withContext(each)));
        boolean fits = grown.size() == chosen.size() || words(grown) <= maxWords;
        if (fits) {
            chosen.addAll(grown);
        }
        return fits;
    }

    /** The unit with what it introduces, with the rest of its item, and with a following exception to it. With {@code wholeList}, an item brings its list. */
    List<Unit> withCompanions(Unit unit, boolean wholeList) {
        Set<Unit> companions = new HashSet<>(introducedBy(unit));
        companions.add(unit);
        if (wholeList && (unit.isListed() || unit.kind() == Unit.Kind.ROW || unit.step() > 0)) {
            companions.addAll(block(unit));
        }
        for (int at = units.indexOf(unit);
                unit.isListed()
                        && at + 1 < units.size()
                        && !between(units.get(at), units.get(at + 1)).contains("\n");
                at++) {
            companions.add(units.get(at + 1));
        }
        units.stream()
                .skip(units.indexOf(unit) + 1L)
                .limit(1)
                .filter(next -> next.block() == unit.block()
                        && Cues.QUOTE_EXCEPTION.matcher(next.plain()).lookingAt())
                .forEach(companions::add);
        return units.stream().filter(companions::contains).toList();
    }

    /** What stands under a lead-in: its items, or the list, table or code block that follows it. */
    private List<Unit> introducedBy(Unit lead) {
        int next = units.indexOf(lead) + 1;
        if (lead.isLeadIn()
                && next < units.size()
                && units.get(next).block() != lead.block()
                && units.get(next).kind() != Unit.Kind.SENTENCE) {
            return block(units.get(next));
        }
        return units.stream().filter(item -> lead.equals(item.lead())).toList();
    }

    private List<Unit> block(Unit unit) {
        return units.stream().filter(other -> other.block() == unit.block()).toList();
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

    /** An item with no lead-in has its sense from the heading: "Water damage", under "Exclusions". */
    boolean needsItsHeading() {
        return units.stream()
                .filter(chosen::contains)
                .findFirst()
                .filter(Unit::isListed)
                .isPresent();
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
