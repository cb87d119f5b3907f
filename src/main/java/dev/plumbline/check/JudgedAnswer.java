package dev.plumbline.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer with its claims, and a verdict on each.
 *
 * @param answersQuestion an LLM judge's view of the answer's relevance, from 0 to 1
 */
public record JudgedAnswer(
        String answer,
        List<JudgedClaim> claims,
        String judge,
        @Nullable Double answersQuestion) {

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
