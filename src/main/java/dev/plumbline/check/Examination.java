package dev.plumbline.check;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An answer with its claims and a finding for each, in the same order.
 *
 * @param answersQuestion an LLM judge's view of the answer's relevance, from 0 to 1
 */
public record Examination(
        String answer,
        List<Claim> claims,
        List<Finding> findings,
        String judge,
        @Nullable Double answersQuestion) {

    public List<CheckedClaim> checked() {
        return IntStream.range(0, claims.size())
                .mapToObj(i -> CheckedClaim.of(answer, claims.get(i).span(), findings.get(i)))
                .toList();
    }

    public boolean isAllSupported() {
        return findings.stream().allMatch(Finding::isSupported);
    }
}
