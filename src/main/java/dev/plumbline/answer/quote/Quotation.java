package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.check.Line;
import dev.plumbline.text.Excerpt;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes lines of the documents as an answer, each with its id, as an LLM would. */
final class Quotation {
    /** More matching lines are a list or a table, which is neither set in bold nor repeated. */
    private static final int MOST_MARKED = 2;

    private final Excerpt text = new Excerpt();
    private int words;

    /**
     * Adds a section, with its matching lines in bold. The first section's are shown before all else, and are not repeated if they open it.
     *
     * @return false if a list or a table that matches did not fit
     */
    boolean add(LineChooser.Ranked ranked, int room, boolean isAlone) {
        if (ranked.lines().isEmpty()) {
            return true;
        }
        int end = words + room;
        boolean isFirst = words == 0;
        List<Line> matches = fitting(ranked.matches(), room - (isFirst ? 0 : headingWords(ranked.lines())), true);
        if (isFirst && matches.isEmpty()) {
            matches = ranked.matches().subList(0, 1); // a sentence is never cut
        }
        List<Line> inOrder = ranked.lines().stream()
                .sorted(Comparator.comparingInt(Line::index))
                .toList();
        boolean opens = inOrder.subList(0, matches.size()).equals(matches);
        List<Line> shown = matches;
        // "Punctures" means nothing without the "Not covered" above it.
        boolean isBareItem = isFirst
                && matches.get(0).unit().isListed()
                && matches.get(0).unit().leads().isEmpty();
        if (isBareItem) {
            heading(matches);
        }
        if (isBareItem || (isFirst && !(opens && isAlone))) {
            write(matches, matches);
            shown = List.of();
        }
        boolean hasHeading = words > 0;
        Set<Line> above = Set.copyOf(shown.isEmpty() && (opens || matches.size() > MOST_MARKED) ? matches : List.of());
        List<Line> rest = fitting(
                Stream.concat(shown.stream(), ranked.lines().stream())
                        .distinct()
                        .filter(line -> !above.contains(line))
                        .toList(),
                end - words - (hasHeading ? headingWords(inOrder) : 0),
                false);
        if (!hasHeading) {
            rest = rest.isEmpty() ? matches : rest;
        }
        if (!rest.isEmpty() && (!isFirst || !hasHeading || !matches.containsAll(rest))) {
            if (hasHeading && !(isBareItem && opens)) {
                heading(rest);
            }
            write(rest, isFirst || ranked.isClear() ? shown : List.of());
        }
        Set<Line> quoted = Stream.concat(matches.stream(), rest.stream()).collect(toSet());
        Line best = ranked.matches().get(0);
        return quoted.containsAll(ranked.matches())
                && inOrder.stream()
                        .noneMatch(line -> line.unit().isListed() && line.isInBlockOf(best) && !quoted.contains(line));
    }

    /** Adds the first lines of a section under its heading, and says whether that is all of them. */
    boolean addOpening(List<Line> lines, int room) {
        List<Line> opening = lines.isEmpty() ? lines : fitting(lines, room - headingWords(lines), true);
        if (!opening.isEmpty()) {
            heading(opening);
            write(opening, List.of());
        }
        return opening.size() == lines.size();
    }

    /** As many as there is room for, in the order of their section. An unbroken run ends at the first that does not fit. */
    private static List<Line> fitting(List<Line> wanted, int room, boolean isUnbroken) {
        List<Line> kept = new ArrayList<>();
        Set<Unit> counted = new HashSet<>();
        int left = room;
        for (Line line : wanted) {
            List<Unit> units = Stream.concat(line.unit().leads().stream(), Stream.of(line.unit()))
                    .filter(unit -> !counted.contains(unit))
                    .toList();
            int needed = units.stream().mapToInt(unit -> wordsOf(unit, line)).sum();
            if (needed <= left) {
                kept.add(line);
                counted.addAll(units);
                left -= needed;
            } else if (isUnbroken) {
                break;
            }
        }
        return kept.stream().sorted(Comparator.comparingInt(Line::index)).toList();
    }

    /** With its list marker and its citation mark. */
    private static int wordsOf(Unit unit, Line of) {
        return Words.count(unit.position().marker()
                        + Markup.withoutLinks(unit.span().in(of.passage().text())))
                + 1;
    }

    private static int headingWords(List<Line> lines) {
        return Words.count(lines.get(0).passage().title()) + 1;
    }

    private void heading(List<Line> lines) {
        String title = lines.get(0).passage().title();
        if (!title.isBlank()) {
            text.addParagraph("### " + Markup.oneLine(title));
            words += headingWords(lines);
        }
    }

    private void write(List<Line> lines, List<Line> marked) {
        text.endBlock();
        Set<Unit> written = new HashSet<>();
        for (Line line : lines) {
            for (Unit unit : Stream.concat(line.unit().leads().stream(), Stream.of(line.unit()))
                    .filter(written::add)
                    .toList()) {
                String quote = unit.span().in(line.passage().text());
                boolean isOwn = unit.equals(line.unit());
                boolean isBold = isOwn
                        && marked.contains(line)
                        && marked.size() <= MOST_MARKED
                        && !quote.contains("*")
                        && (unit.isListed() || (unit.kind() == Unit.Kind.SENTENCE && quote.matches("(?s).*[.!?。]")));
                text.add(unit, isBold ? "**" + quote + "**" : quote, isOwn ? "[" + line.id() + "]" : "");
                words += wordsOf(unit, line);
            }
        }
    }

    int words() {
        return words;
    }

    String text() {
        return text.text();
    }
}
