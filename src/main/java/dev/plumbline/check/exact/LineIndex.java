package dev.plumbline.check.exact;

import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the source lines that share words or figures with a claim, and weighs what they share. */
final class LineIndex {
    /** A word or figure is common when more lines than this have it. */
    static final int COMMON = 2000;

    private static final Comparator<SourceLines.Line> IN_ORDER = Comparator.comparingInt(SourceLines.Line::position);

    /** The lines that have one word or figure of a claim, and what it adds to their weight. */
    private record Postings(List<SourceLines.Line> lines, double weight) {}

    private final Map<String, List<SourceLines.Line>> byTerm = new HashMap<>();
    private final Map<Quantity, List<SourceLines.Line>> byStatedFigure = new HashMap<>();
    private final Map<Quantity, List<SourceLines.Line>> bySoughtFigure = new HashMap<>();
    private final int size;

    LineIndex(List<SourceLines.Line> lines) {
        this.size = lines.size();
        for (SourceLines.Line line : lines) {
            line.wording()
                    .terms()
                    .forEach(term -> byTerm.computeIfAbsent(term, key -> new ArrayList<>())
                            .add(line));
            line.wording()
                    .quantities()
                    .forEach(figure -> byStatedFigure
                            .computeIfAbsent(figure.bare(), key -> new ArrayList<>())
                            .add(line));
        }
    }

    List<SourceLines.Line> having(String term) {
        return byTerm.getOrDefault(term, List.of());
    }

    /** However they write it: "14 days" for "two weeks". */
    List<SourceLines.Line> having(Quantity figure) {
        return bySoughtFigure.computeIfAbsent(
                figure.bare(),
                sought -> byStatedFigure.entrySet().stream()
                        .filter(stated -> sought.agreesWith(stated.getKey()))
                        .flatMap(stated -> stated.getValue().stream())
                        .distinct()
                        .toList());
    }

    /** Higher for a term that few lines have. */
    double rarity(String term) {
        return Math.log(1 + (double) size / Math.max(1, having(term).size()));
    }

    /** A number counts for less than a rare word, so that the line about the subject wins over a line that only has the figure. */
    private double figureWeight() {
        return 0.4 * Math.log(1 + size);
    }

    double weight(SourceLines.Line line, Set<String> terms, List<Quantity> figures) {
        return terms.stream()
                        .filter(line.wording().terms()::contains)
                        .mapToDouble(this::rarity)
                        .sum()
                + figureWeight() * figures.stream().filter(line.wording()::has).count();
    }

    /**
     * The weight of each line that shares something with the claim, in the order of the sources. Lines that share only
     * common words are left out once none of them could be the best (MaxScore), so that a claim does not read a long text whole.
     */
    Map<SourceLines.Line, Double> overlaps(Wording claim) {
        List<Postings> rarestFirst = Stream.concat(
                        claim.terms().stream().map(term -> new Postings(having(term), rarity(term))),
                        claim.quantities().stream().map(figure -> new Postings(having(figure), figureWeight())))
                .sorted(Comparator.comparingInt(each -> each.lines().size()))
                .toList();
        Map<SourceLines.Line, Double> overlap = new TreeMap<>(IN_ORDER);
        double unread = rarestFirst.stream().mapToDouble(Postings::weight).sum();
        double best = 0;
        for (Postings postings : rarestFirst) {
            if (postings.lines().size() > COMMON && best > unread) {
                break;
            }
            for (SourceLines.Line line : postings.lines()) {
                best = Math.max(
                        best, overlap.computeIfAbsent(line, each -> weight(each, claim.terms(), claim.quantities())));
            }
            unread -= postings.weight();
        }
        return overlap;
    }
}
