package dev.plumbline.check.exact;

import dev.plumbline.check.Evidence;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The few source lines that a claim is judged against.
 *
 * @param core the lines that cover the claim's words, best first
 * @param lines those and their context, in the order of the sources
 */
public record Premise(List<SourceLines.Line> core, List<SourceLines.Line> lines) {
    private static final int MOST_LINES = 4;
    private static final int MOST_WORDS = 130;
    private static final int NARROW_WORDS = 45;
    private static final int WIDE_WORDS = 120;
    private static final int FARTHEST_NEIGHBOUR = 4;

    /** Picks lines one by one, each for the rarest of the claim's words and numbers that are still uncovered. */
    static Premise covering(Wording claim, SourceLines sources) {
        Map<SourceLines.Line, Double> overlap = sources.index().overlaps(claim);
        Set<String> terms = new HashSet<>(claim.terms());
        List<Quantity> quantities = new ArrayList<>(claim.quantities());
        List<SourceLines.Line> core = new ArrayList<>();
        while (core.size() < MOST_LINES) {
            ToDoubleFunction<SourceLines.Line> gain = line -> sources.index().weight(line, terms, quantities);
            Optional<SourceLines.Line> best = overlap.keySet().stream()
                    .filter(line -> gain.applyAsDouble(line) > 0)
                    .filter(line -> core.isEmpty()
                            || (words(core) + Words.count(line.text()) <= MOST_WORDS
                                    && (isNear(line, core)
                                            || shared(line, claim) >= 2
                                            || addsName(line, terms, sources))))
                    .max(Comparator.comparingDouble(line -> gain.applyAsDouble(line) * (isNear(line, core) ? 1.3 : 1)
                            + 0.25 * overlap.getOrDefault(line, 0.0)
                            - 0.002 * Words.count(line.text())));
            if (best.isEmpty()) {
                break;
            }
            core.add(best.get());
            terms.removeAll(best.get().wording().terms());
            quantities.removeIf(best.get().wording()::has);
        }
        List<SourceLines.Line> context = new ArrayList<>();
        for (SourceLines.Line line : core) {
            sources.beside(line, -1)
                    .filter(before ->
                            Cues.PREMISE_NEEDS_PREVIOUS.matcher(line.text()).lookingAt())
                    .ifPresent(context::add);
            sources.beside(line, 1)
                    .filter(after -> line.text().endsWith("?")
                            || Cues.PREMISE_EXCEPTION.matcher(after.text()).lookingAt())
                    .ifPresent(context::add);
        }
        return new Premise(core, core)
                .adding(context.stream(), MOST_WORDS)
                .adding(ranked(overlap).limit(3).filter(line -> !isRival(line, claim, core)), NARROW_WORDS);
    }

    /** With a line that is near the claim in meaning, though perhaps not in words. */
    public Premise with(SourceLines.Line line) {
        return core.contains(line)
                ? this
                : new Premise(Stream.concat(core.stream(), Stream.of(line)).toList(), lines)
                        .adding(Stream.of(line), Integer.MAX_VALUE);
    }

    /** With the passage around the evidence, nearest lines first: a limit or an exception often stands beside its rule. */
    public Premise widened(Wording claim, SourceLines sources) {
        Stream<SourceLines.Line> best =
                ranked(sources.index().overlaps(claim)).limit(2).filter(line -> !isRival(line, claim, core));
        Stream<SourceLines.Line> neighbours = IntStream.rangeClosed(1, FARTHEST_NEIGHBOUR)
                .boxed()
                .flatMap(step -> core.stream()
                        .flatMap(line -> Stream.of(sources.beside(line, -step), sources.beside(line, step))))
                .flatMap(Optional::stream)
                .filter(line ->
                        line.unit().kind() != Unit.Kind.HEADER && line.unit().kind() != Unit.Kind.ROW);
        return adding(Stream.concat(best, neighbours), WIDE_WORDS);
    }

    /** Another passage's figure does not make a faithful claim false. It is shown beside the answer instead. */
    private static boolean isRival(SourceLines.Line line, Wording claim, List<SourceLines.Line> core) {
        return !core.isEmpty()
                && line.n() != core.get(0).n()
                && claim.quantities().stream()
                        .anyMatch(figure -> core.get(0).wording().has(figure)
                                && !line.wording().has(figure));
    }

    private Premise adding(Stream<SourceLines.Line> candidates, int mostWords) {
        List<SourceLines.Line> grown = new ArrayList<>(lines);
        candidates.forEachOrdered(line -> {
            if (!grown.contains(line) && words(grown) + Words.count(line.text()) <= mostWords) {
                grown.add(line);
            }
        });
        grown.sort(Comparator.comparingInt(SourceLines.Line::position));
        return new Premise(core, grown);
    }

    /** The lines as a paragraph, under their headings. A list's lead-in stands once. */
    public String text() {
        StringJoiner text = new StringJoiner(" ");
        SourceLines.Line last = null;
        for (SourceLines.Line line : lines) {
            if (!line.heading().isEmpty() && (last == null || !last.heading().equals(line.heading()))) {
                text.add(line.heading().replace(" > ", ", ") + (line.heading().endsWith("?") ? "" : ":"));
            }
            Unit lead = line.unit().lead();
            boolean isLed = last != null
                    && lead != null
                    && last.n() == line.n()
                    && line.span().equals(line.unit().span())
                    && (lead.equals(last.unit()) || lead.equals(last.unit().lead()));
            String words = isLed ? line.unit().plain() : line.text();
            if (!line.heading().endsWith(words)) {
                text.add(words.matches(".*[.!?:\"”]") ? words : words + ".");
            }
            last = line;
        }
        return text.toString();
    }

    /** The share of the claim's words and numbers that the core has. */
    public double coverage(Wording claim) {
        long terms = claim.terms().stream()
                .filter(term ->
                        core.stream().anyMatch(line -> line.wording().terms().contains(term)))
                .count();
        long figures = claim.quantities().stream()
                .filter(figure -> core.stream().anyMatch(line -> line.wording().has(figure)))
                .count();
        return (double) (terms + figures) / Math.max(1, claim.size());
    }

    /** The lines to quote: the best, and others that share more than a stray word with the claim. */
    public List<Evidence> evidence(Wording claim) {
        return core.stream()
                .filter(line -> line.equals(core.get(0))
                        || shared(line, claim) >= 2
                        || line.n() == core.get(0).n())
                .map(SourceLines.Line::evidence)
                .distinct()
                .toList();
    }

    /** The lines to quote for a question. In an FAQ the best line is the question, and its answer follows. */
    public List<Evidence> evidenceOnQuestion(Wording question) {
        Stream<Evidence> replies = lines.stream()
                .filter(line -> core.stream()
                        .limit(1)
                        .anyMatch(asked -> asked.text().endsWith("?")
                                && asked.n() == line.n()
                                && asked.position() + 1 == line.position()))
                .map(SourceLines.Line::evidence);
        return Stream.concat(evidence(question).stream(), replies).distinct().toList();
    }

    /** The lines that share the most with the claim, and then the rest. */
    public static List<SourceLines.Line> candidates(Wording claim, SourceLines sources, int most) {
        return Stream.concat(ranked(sources.index().overlaps(claim)), sources.lines().stream())
                .distinct()
                .limit(most)
                .toList();
    }

    private static Stream<SourceLines.Line> ranked(Map<SourceLines.Line, Double> overlap) {
        return overlap.entrySet().stream()
                .sorted(Comparator.comparingDouble(each -> -each.getValue()))
                .map(Map.Entry::getKey);
    }

    /** How many of the claim's words and numbers the line has. */
    static long shared(SourceLines.Line line, Wording claim) {
        return claim.terms().stream().filter(line.wording().terms()::contains).count()
                + claim.quantities().stream().filter(line.wording()::has).count();
    }

    /** In a long document, the one line that has a word is likely where its subject is named. */
    private static boolean addsName(SourceLines.Line line, Set<String> terms, SourceLines sources) {
        return terms.stream()
                .anyMatch(term ->
                        line.wording().terms().contains(term) && sources.index().rarity(term) > 2);
    }

    private static boolean isNear(SourceLines.Line line, List<SourceLines.Line> chosen) {
        return chosen.stream()
                .anyMatch(other -> other.n() == line.n() && Math.abs(other.position() - line.position()) <= 2);
    }

    private static int words(List<SourceLines.Line> lines) {
        return lines.stream().mapToInt(line -> Words.count(line.text())).sum();
    }
}
