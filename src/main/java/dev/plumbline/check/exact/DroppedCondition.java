package dev.plumbline.check.exact;

import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Condition;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A condition, limit or exception that the source attaches to what a claim says, and that the whole answer leaves out.
 *
 * @param isExclusive true when it rules other cases out, or when the answer keeps only a part of an "if"
 * @param closeness how nearly the claim restates the rule: the share of its words that the clause has, less if it has under half of the rule's
 */
public record DroppedCondition(Condition condition, SourceLines.Line line, boolean isExclusive, double closeness) {

    /** The gravest one. A condition that the asker states of their own case is not dropped, and a claim that gives one
     * requirement promises nothing about the others. */
    static Optional<DroppedCondition> of(String statement, WordOverlap words, SourceLines sources, String answer) {
        if (Cues.ONLY_RESTRICTS.matcher(statement).find()) {
            return Optional.empty();
        }
        Wording claim = words.claim();
        Wording kept = Wording.of(Markup.plain(answer));
        Predicate<Wording> isLost = demand -> isLost(demand, kept, words.asked());
        return words.premise().core().stream()
                .limit(2)
                .flatMap(line -> conditions(line, sources)
                        .filter(condition -> condition.demands().stream().anyMatch(isLost))
                        .map(condition -> new DroppedCondition(
                                condition,
                                line,
                                condition.isExclusive()
                                        || (condition.words().startsWith("if ")
                                                && !condition.demands().stream().allMatch(isLost)),
                                share(claim, List.of(Wording.of(line.heading() + " ; " + condition.clause())))
                                        * Math.min(1, 2 * share(Wording.of(condition.rule()), List.of(claim))))))
                .filter(found -> found.closeness() >= 0.5)
                .max(Comparator.comparing(DroppedCondition::isExclusive)
                        .thenComparingDouble(DroppedCondition::closeness));
    }

    /** Those within the line, and the next line if it opens with an exception. */
    private static Stream<Condition> conditions(SourceLines.Line line, SourceLines sources) {
        return Stream.concat(
                Condition.in(line.text()).stream(),
                sources
                        .beside(line, 1)
                        .filter(next ->
                                Cues.LIMITS_PREVIOUS.matcher(next.text()).lookingAt())
                        .map(next -> new Condition(next.text(), line.text() + " " + next.text(), true))
                        .stream());
    }

    private static boolean isLost(Wording demanded, Wording kept, Wording asked) {
        if (demanded.quantities().isEmpty()) {
            return share(demanded, List.of(kept, asked)) < 0.5;
        }
        return demanded.quantities().stream()
                .noneMatch(figure ->
                        kept.has(figure) || asked.quantities().stream().anyMatch(figure::isComparableTo));
    }

    private static double share(Wording part, List<Wording> wholes) {
        long terms = part.terms().stream()
                .filter(term -> wholes.stream().anyMatch(whole -> whole.terms().contains(term)))
                .count();
        long figures = part.quantities().stream()
                .filter(figure -> wholes.stream().anyMatch(whole -> whole.has(figure)))
                .count();
        return (double) (terms + figures) / Math.max(1, part.size());
    }
}
