package dev.plumbline.check;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A verdict on each claim of a draft, in order.
 *
 * @param relevance whether the supported claims answer the question, as 0, 0.5 or 1; null unless an LLM judged
 */
public record Judgement(
        Draft draft,
        List<Verdict> verdicts,
        String judge,
        @Nullable Double relevance) {

    public Judgement {
        if (verdicts.size() != draft.claims().size()) {
            throw new IllegalArgumentException(
                    verdicts.size() + " verdicts for " + draft.claims().size() + " claims");
        }
    }

    public static Judgement of(Draft draft, String judge, Function<Claim, Verdict> verdict) {
        return new Judgement(draft, draft.claims().stream().map(verdict).toList(), judge, null);
    }

    public Verdict on(Claim claim) {
        return verdicts.get(draft.claims().indexOf(claim));
    }

    public Judgement revised(BiFunction<Claim, Verdict, Verdict> change) {
        return new Judgement(
                draft,
                IntStream.range(0, verdicts.size())
                        .mapToObj(i -> change.apply(draft.claims().get(i), verdicts.get(i)))
                        .toList(),
                judge,
                relevance);
    }

    public int count(Predicate<Support> kind) {
        return (int) verdicts.stream().map(Verdict::support).filter(kind).count();
    }

    public boolean isInDoubt() {
        return count(Support.UNCHECKED::equals) > 0;
    }

    /** The claims as callers see them. */
    public List<CheckedClaim> checked() {
        return IntStream.range(0, verdicts.size())
                .filter(i -> verdicts.get(i).support() != Support.NO_CLAIM)
                .mapToObj(i -> CheckedClaim.of(
                        draft.text(), draft.claims().get(i).unit().span(), verdicts.get(i)))
                .toList();
    }

    public List<Ignored> ignored() {
        return IntStream.range(0, verdicts.size())
                .filter(i -> verdicts.get(i).support() == Support.NO_CLAIM)
                .mapToObj(i ->
                        Ignored.of(draft.text(), draft.claims().get(i).unit().span()))
                .toList();
    }
}
