package dev.plumbline.check;

import dev.plumbline.text.Span;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An answer with its claims, and a verdict on each.
 *
 * @param answersQuestion an LLM judge's view of the answer's relevance, from 0 to 1
 * @param ignored the words that are in no claim, because they assert nothing
 * @param unanswered what the answer says that the sources do not cover
 */
public record JudgedAnswer(
        String answer,
        List<JudgedClaim> claims,
        String judge,
        @Nullable Double answersQuestion,
        List<Span> ignored,
        List<String> unanswered) {

    /** As a judge gives it, who sees only the claims. */
    public JudgedAnswer(String answer, List<JudgedClaim> claims, String judge, @Nullable Double answersQuestion) {
        this(answer, claims, judge, answersQuestion, List.of(), List.of());
    }

    public JudgedAnswer with(Extraction found) {
        return new JudgedAnswer(answer, claims, judge, answersQuestion, found.ignored(), found.unanswered());
    }

    public static JudgedAnswer of(
            CheckRequest request, List<Claim> claims, String judge, Function<Claim, ClaimVerdict> verdict) {
        return new JudgedAnswer(
                request.answer(),
                claims.stream()
                        .map(claim -> new JudgedClaim(claim, verdict.apply(claim)))
                        .toList(),
                judge,
                null);
    }

    public List<CheckedClaim> checked() {
        return claims.stream()
                .map(judged -> CheckedClaim.of(answer, judged.claim().span(), judged.verdict()))
                .toList();
    }

    /** The claims that are not supported. */
    public List<Claim> failed() {
        return claims.stream()
                .filter(judged -> !judged.verdict().isSupported())
                .map(JudgedClaim::claim)
                .toList();
    }
}
