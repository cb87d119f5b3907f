package dev.plumbline.check.local;

import dev.plumbline.check.Evidence;
import dev.plumbline.check.Line;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The lines that a local model reads to judge a claim, the one that is most like the claim first. */
record Premise(List<Line> lines) {
    private static final int WIDE_WORDS = 120;
    private static final int NEIGHBOURS = 3;
    private static final int MOST_WORDS = 300;

    Line closest() {
        return lines.get(0);
    }

    List<Figure> figures() {
        return lines.stream().flatMap(line -> line.figures().stream()).toList();
    }

    /** The share of the terms that the lines have. */
    double coverage(Set<String> terms) {
        return (double) terms.stream()
                        .filter(term ->
                                lines.stream().anyMatch(line -> line.terms().contains(term)))
                        .count()
                / Math.max(1, terms.size());
    }

    /** With the lines around them, as far as the reader has room. */
    Premise widened(Evidence evidence, Predicate<Line> admissible) {
        Set<Line> wide = new LinkedHashSet<>(lines);
        int words = lines.stream()
                .mapToInt(line -> Words.count(line.unit().plain()))
                .sum();
        for (int step = 1; step <= 2 * NEIGHBOURS; step++) {
            for (Line line : lines) {
                int at = line.index() + (step % 2 == 1 ? (step + 1) / 2 : -step / 2);
                Line next = evidence.lines()
                        .get(Math.max(0, Math.min(evidence.lines().size() - 1, at)));
                int more = Words.count(next.unit().plain());
                if (next.n() == line.n()
                        && !next.unit().isTitle()
                        && words + more <= WIDE_WORDS
                        && admissible.test(next)
                        && wide.add(next)) {
                    words += more;
                }
            }
        }
        return new Premise(List.copyOf(wide));
    }

    /** The text; or if it is too long for the models, as a transcript with no full stops is, the stretch that has most of the terms. */
    String textFor(Set<String> terms) {
        List<String> words = List.of(text().split(" ", -1));
        return IntStream.iterate(
                        0, from -> from == 0 || from + MOST_WORDS / 2 < words.size(), from -> from + MOST_WORDS / 2)
                .mapToObj(from -> String.join(" ", words.subList(from, Math.min(words.size(), from + MOST_WORDS))))
                .max(Comparator.comparingLong(stretch -> Words.terms(stretch).stream()
                        .distinct()
                        .filter(terms::contains)
                        .count()))
                .orElseThrow();
    }

    /** In the order of the sources, with each heading and lead-in once. */
    String text() {
        StringJoiner text = new StringJoiner(" ");
        Line last = null;
        for (Line line :
                lines.stream().sorted(Comparator.comparingInt(Line::index)).toList()) {
            boolean goesOn = last != null && last.n() == line.n();
            if (!goesOn && !line.heading().isEmpty()) {
                text.add(line.heading() + ":");
            }
            String words = last != null
                            && goesOn
                            && Objects.equals(last.unit().lead(), line.unit().lead())
                    ? line.unit().plain()
                    : line.unit().standalone();
            if (!words.equals(line.heading())) {
                text.add(words.matches("(?s).*[.!?:。]") ? words : words + ".");
            }
            last = line;
        }
        return text.toString();
    }
}
