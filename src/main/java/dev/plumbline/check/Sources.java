package dev.plumbline.check;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The sentences, items and rows of the passages, indexed by their words. */
final class Sources {

    /** One unit of the passage numbered {@code n}; {@code position} counts the units of all passages. */
    record Line(int position, int n, Passage passage, Unit unit, Set<String> terms) {
        Evidence evidence() {
            return new Evidence(n, unit.span().in(passage.text()));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Integer> linesWith = new HashMap<>();
    private final Map<List<String>, Line> byWords = new HashMap<>();

    Sources(List<Passage> passages) {
        for (int i = 0; i < passages.size(); i++) {
            for (Unit unit : Layout.of(passages.get(i).text())) {
                Line line = new Line(
                        lines.size(), i + 1, passages.get(i), unit, Set.copyOf(Words.terms(unit.standalone())));
                lines.add(line);
                line.terms().forEach(term -> linesWith.merge(term, 1, Integer::sum));
                byWords.putIfAbsent(wording(unit.standalone()), line);
            }
        }
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** The line that the unit repeats whole, under the same lead-in or header. */
    Optional<Line> repeatedBy(Unit unit) {
        return Optional.ofNullable(byWords.get(wording(unit.standalone())));
    }

    /** The words, and the signs that change what a number means. */
    private static List<String> wording(String text) {
        return Pattern.compile("[\\p{L}\\p{N}]+|[\\p{Sc}%<>≤≥+=/]|[-−.,](?=\\d)")
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Up to {@code most} lines that together cover the statement's rarer words, best first. */
    List<Line> covering(String statement, int most) {
        Set<String> left = new HashSet<>(Words.terms(statement));
        List<Line> chosen = new ArrayList<>();
        while (chosen.size() < most) {
            Optional<Line> best = lines.stream()
                    .max(Comparator.comparingDouble(line -> weight(line, left)))
                    .filter(line -> weight(line, left) > 0);
            if (best.isEmpty()) {
                break;
            }
            chosen.add(best.get());
            left.removeAll(best.get().terms());
        }
        return chosen;
    }

    private double weight(Line line, Set<String> terms) {
        return terms.stream()
                .filter(line.terms()::contains)
                .mapToDouble(term -> Math.log(1 + (double) lines.size() / linesWith.getOrDefault(term, 1)))
                .sum();
    }
}
