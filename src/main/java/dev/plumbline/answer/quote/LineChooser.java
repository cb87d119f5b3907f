package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Evidence;
import dev.plumbline.check.Line;
import dev.plumbline.check.local.Caveats;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Code;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the lines of a section that match a question. */
@Component
public class LineChooser {
    /** A line matches when its logit is within this of the best one's. */
    private static final double NEARLY_BEST = 1.0;

    private static final int MOST_MATCHES = 2;

    /** Of a table with more rows, only those that the question names are quoted. */
    private static final int SMALL_TABLE = 8;

    /**
     * @param matches the lines to show first: one or two, or all of a list that one is in
     * @param isClear false when even they are far from the question
     * @param lines all that may be quoted, those that bear most on the question first
     */
    record Ranked(List<Line> matches, boolean isClear, List<Line> lines) {}

    private final LocalModels models;
    private final Similarity similarity;
    private final Caveats caveats;

    LineChooser(LocalModels models, Similarity similarity, Caveats caveats) {
        this.models = models;
        this.similarity = similarity;
        this.caveats = caveats;
    }

    /** The lines of a passage that say something and are evidence. */
    List<Line> admissible(Evidence evidence, int n) {
        return evidence.linesOf(n).stream()
                .filter(line -> !line.unit().isTitle()
                        && caveats.on(line, evidence, Priority.ANSWER).isEmpty())
                .toList();
    }

    private List<Line> quotable(String question, Evidence evidence, int n) {
        List<Code> codes = Code.in(question);
        Set<String> terms = Words.termSet(question);
        List<Line> lines = admissible(evidence, n).stream()
                .filter(line -> line.unit().kind() == Unit.Kind.CODE
                        || !Code.isAboutAnother(codes, line.unit().standalone()))
                .toList();
        ToLongFunction<Line> named =
                row -> terms.stream().filter(row.terms()::contains).count();
        Map<Integer, LongSummaryStatistics> tables = lines.stream()
                .filter(LineChooser::isRow)
                .collect(groupingBy(row -> row.unit().position().block(), Collectors.summarizingLong(named)));
        return lines.stream()
                .filter(line -> {
                    LongSummaryStatistics table =
                            isRow(line) ? tables.get(line.unit().position().block()) : null;
                    return table == null
                            || table.getCount() <= SMALL_TABLE
                            || named.applyAsLong(line) == table.getMax();
                })
                .toList();
    }

    /** A passage as the reader gets it; empty if nothing in it may be quoted. */
    Optional<String> reading(String question, Passage passage) {
        List<Line> lines = quotable(question, new Evidence(List.of(passage)), 1);
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(lines.stream()
                        .flatMap(line -> Stream.concat(
                                line.unit().leads().stream().filter(Unit::isLeadIn), Stream.of(line.unit())))
                        .distinct()
                        .map(Unit::plain)
                        .collect(joining("\n", passage.title() + ".\n", "")));
    }

    Ranked inOrder(String question, Evidence evidence, int n) {
        List<Line> lines = quotable(question, evidence, n);
        return new Ranked(lines.stream().limit(1).toList(), false, lines);
    }

    Ranked rank(String question, Evidence evidence, int n) {
        List<Line> lines = quotable(question, evidence, n);
        if (lines.isEmpty()) {
            return new Ranked(lines, false, lines);
        }
        List<String> texts = lines.stream()
                .map(line -> line.passage().heading() + ": " + line.unit().standalone())
                .toList();
        List<Double> scores = models.rerankerOf(question)
                .map(reranker -> reranker.score(question, texts, Priority.ANSWER))
                .orElseGet(() -> similarity.of(question, texts, Priority.ANSWER).stream()
                        .map(cosine -> 25 * cosine)
                        .toList());
        double best = Collections.max(scores);
        List<Line> top = IntStream.range(0, lines.size())
                .filter(i -> scores.get(i) > best - NEARLY_BEST)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scores.get(i)))
                .limit(MOST_MATCHES)
                .map(lines::get)
                .toList();
        // A line near a good one is worth more than its own score says, above all one that follows it.
        double[] worth = IntStream.range(0, lines.size())
                .mapToDouble(i -> IntStream.range(0, lines.size())
                        .mapToDouble(k -> scores.get(k) - (i >= k ? 1.5 * (i - k) : 2.5 * (k - i)))
                        .max()
                        .orElseThrow())
                .toArray();
        List<Line> procedure = procedure(lines);
        boolean isNarrowed = lines.stream().filter(LineChooser::isRow).count()
                < evidence.linesOf(n).stream().filter(LineChooser::isRow).count();
        return new Ranked(
                lines.stream()
                        .filter(line -> top.contains(line)
                                || (procedure.contains(top.get(0)) && procedure.contains(line))
                                || (isNarrowed && isRow(line) && line.isInBlockOf(top.get(0))))
                        .toList(),
                best > 0,
                IntStream.range(0, lines.size())
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> -worth[i]
                                - (lines.get(i).unit().isListed()
                                                && lines.get(i).isInBlockOf(top.get(0))
                                        ? 100
                                        : 0)))
                        .map(lines::get)
                        .toList());
    }

    /** The lines from the first step to the last, with the code that follows it. */
    private static List<Line> procedure(List<Line> lines) {
        int[] steps = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).unit().kind() == Unit.Kind.STEP)
                .toArray();
        int end = steps.length == 0 ? 0 : steps[steps.length - 1] + 1;
        return end == 0
                ? List.of()
                : lines.subList(
                        steps[0], end < lines.size() && lines.get(end).unit().kind() == Unit.Kind.CODE ? end + 1 : end);
    }

    private static boolean isRow(Line line) {
        return line.unit().kind() == Unit.Kind.ROW;
    }
}
