package dev.plumbline.check;

import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The few source lines that a claim is judged against.
 *
 * @param core the lines that cover the claim's words, best first
 * @param lines those and their context, in the order of the sources
 */
record Premise(List<Sources.Line> core, List<Sources.Line> lines) {
    private static final int MOST_LINES = 4;
    private static final int MOST_WORDS = 130;
    private static final int NARROW_WORDS = 45;
    private static final Pattern LEANS_BACK = Pattern.compile(
            "(?i)(?:it|they|he|she|this|these|that|those|its|their|his|her|however|but|then|otherwise)\\b");
    private static final Pattern EXCEPTION =
            Pattern.compile("(?i)(?:however|but|except|unless|this (?:does not|only|applies))\\b");

    /** Picks lines one by one, each for the rarest of the claim's words and numbers that are still uncovered. */
    static Premise covering(Wording claim, Sources sources) {
        Map<Sources.Line, Double> overlap = overlaps(claim, sources);
        Set<String> terms = new HashSet<>(claim.terms());
        List<Quantity> quantities = new ArrayList<>(claim.quantities());
        List<Sources.Line> core = new ArrayList<>();
        while (core.size() < MOST_LINES) {
            ToDoubleFunction<Sources.Line> gain = line -> weight(line, terms, quantities, sources);
            Optional<Sources.Line> best = sources.lines().stream()
                    .filter(line -> overlap.containsKey(line) && gain.applyAsDouble(line) > 0)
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
        List<Sources.Line> context = new ArrayList<>();
        for (Sources.Line line : core) {
            sources.beside(line, -1)
                    .filter(before -> LEANS_BACK.matcher(line.text()).lookingAt())
                    .ifPresent(context::add);
            sources.beside(line, 1)
                    .filter(after -> EXCEPTION.matcher(after.text()).lookingAt())
                    .ifPresent(context::add);
        }
        return new Premise(core, core)
                .adding(context.stream(), MOST_WORDS)
                .adding(ranked(overlap, sources).limit(3).filter(line -> !isRival(line, claim, core)), NARROW_WORDS);
    }

    /** With the neighbouring lines and the next best ones, for support that is spread out or put in other words. */
    Premise widened(Wording claim, Sources sources) {
        List<Sources.Line> best = ranked(overlaps(claim, sources), sources)
                .limit(4)
                .filter(line -> !isRival(line, claim, core))
                .toList();
        Stream<Sources.Line> neighbours = core.stream()
                .flatMap(line -> Stream.of(sources.beside(line, -1), sources.beside(line, 1))
                        .flatMap(Optional::stream));
        return adding(
                Stream.of(best.stream().limit(2), neighbours, best.stream()).flatMap(Function.identity()), MOST_WORDS);
    }

    /** Another document's figure does not make a faithful claim false. It is shown beside the answer instead. */
    private static boolean isRival(Sources.Line line, Wording claim, List<Sources.Line> core) {
        return !core.isEmpty()
                && !line.passage().source().equals(core.get(0).passage().source())
                && claim.quantities().stream()
                        .anyMatch(figure -> core.get(0).wording().has(figure)
                                && !line.wording().has(figure));
    }

    private Premise adding(Stream<Sources.Line> candidates, int mostWords) {
        List<Sources.Line> grown = new ArrayList<>(lines);
        candidates.forEachOrdered(line -> {
            if (!grown.contains(line) && words(grown) + Words.count(line.text()) <= mostWords) {
                grown.add(line);
            }
        });
        grown.sort(Comparator.comparingInt(Sources.Line::position));
        return new Premise(core, grown);
    }

    /** The lines as a paragraph, each passage's after its title. */
    String text() {
        StringJoiner text = new StringJoiner(" ");
        int n = 0;
        for (Sources.Line line : lines) {
            if (line.n() != n && !line.passage().title().isEmpty()) {
                text.add(line.passage().title().replace(" > ", ", ") + ":");
            }
            n = line.n();
            text.add(line.text().matches(".*[.!?:\"”]") ? line.text() : line.text() + ".");
        }
        return text.toString();
    }

    /** The lines to quote: the best, and others that share more than a stray word with the claim. */
    List<Evidence> evidence(Wording claim) {
        return core.stream()
                .filter(line -> line.equals(core.get(0))
                        || shared(line, claim) >= 2
                        || line.n() == core.get(0).n())
                .map(Sources.Line::evidence)
                .distinct()
                .toList();
    }

    private static Map<Sources.Line, Double> overlaps(Wording claim, Sources sources) {
        Map<Sources.Line, Double> overlap = new TreeMap<>(Comparator.comparingInt(Sources.Line::position));
        for (Sources.Line line : sources.lines()) {
            double weight = weight(line, claim.terms(), claim.quantities(), sources);
            if (weight > 0) {
                overlap.put(line, weight);
            }
        }
        return overlap;
    }

    private static Stream<Sources.Line> ranked(Map<Sources.Line, Double> overlap, Sources sources) {
        return sources.lines().stream()
                .filter(overlap::containsKey)
                .sorted(Comparator.comparingDouble(line -> -overlap.getOrDefault(line, 0.0)));
    }

    /** A number counts for less than a word, so that the line about the subject wins over a line that only has the figure. */
    private static double weight(Sources.Line line, Set<String> terms, List<Quantity> quantities, Sources sources) {
        return terms.stream()
                        .filter(line.wording().terms()::contains)
                        .mapToDouble(sources::rarity)
                        .sum()
                + 0.4
                        * Math.log(1 + sources.lines().size())
                        * quantities.stream().filter(line.wording()::has).count();
    }

    /** How many of the claim's words and numbers the line has. */
    static long shared(Sources.Line line, Wording claim) {
        return claim.terms().stream().filter(line.wording().terms()::contains).count()
                + claim.quantities().stream().filter(line.wording()::has).count();
    }

    /** In a long document, the one line that has a word is likely where its subject is named. */
    private static boolean addsName(Sources.Line line, Set<String> terms, Sources sources) {
        return terms.stream().anyMatch(term -> line.wording().terms().contains(term) && sources.rarity(term) > 2);
    }

    private static boolean isNear(Sources.Line line, List<Sources.Line> chosen) {
        return chosen.stream()
                .anyMatch(other -> other.n() == line.n() && Math.abs(other.position() - line.position()) <= 2);
    }

    private static int words(List<Sources.Line> lines) {
        return lines.stream().mapToInt(line -> Words.count(line.text())).sum();
    }
}
