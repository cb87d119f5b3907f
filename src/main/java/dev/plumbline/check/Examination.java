package dev.plumbline.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer with its claims, and a finding on each.
 *
 * @param answersQuestion an LLM judge's view of the answer's relevance, from 0 to 1
 */
public record Examination(
        String answer,
        List<Judged> claims,
        String judge,
        @Nullable Double answersQuestion) {

    public record Judged(Claim claim, Finding finding) {}

    public List<CheckedClaim> checked() {
        return claims.stream()
                .map(judged -> CheckedClaim.of(answer, judged.claim().span(), judged.finding()))
                .toList();
    }

    /** The claims that are not supported. */
    public List<Claim> failed() {
        return claims.stream()
                .filter(judged -> !judged.finding().isSupported())
                .map(Judged::claim)
                .toList();
    }
}
