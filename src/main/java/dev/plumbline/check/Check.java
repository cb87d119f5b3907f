package dev.plumbline.check;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking an answer. Judges label claims; all arithmetic is here.
 *
 * @param faithfulness supported claims over all claims
 * @param risk the claims' risks, joined as if they were independent chances
 */
public record Check(
        Verdict verdict,
        @Nullable Double faithfulness,
        @Nullable Double risk,
        String judge,
        List<CheckedClaim> claims) {

    public enum Verdict {
        PASS,
        WARN,
        FAIL,
        UNCHECKED,
        NO_CLAIMS
    }

    /** Scores the claims; {@code passAt} is the least faithfulness that passes. */
    public static Check of(List<CheckedClaim> claims, String judge, double passAt) {
        long supported = count(claims, Support.SUPPORTED);
        long unchecked = count(claims, Support.UNCHECKED);
        if (claims.isEmpty() || (unchecked > 0 && supported + unchecked == claims.size())) {
            return new Check(
                    claims.isEmpty() ? Verdict.NO_CLAIMS : Verdict.UNCHECKED, null, null, judge, List.copyOf(claims));
        }
        double faithfulness = (double) supported / claims.size();
        double allSound = claims.stream()
                .mapToDouble(claim -> 1 - requireNonNullElse(claim.risk(), 0.5))
                .reduce(1, (a, b) -> a * b);
        Verdict verdict;
        if (faithfulness < 0.5 || count(claims, Support.CONTRADICTED) > 0) {
            verdict = Verdict.FAIL;
        } else {
            verdict = faithfulness >= passAt && unchecked == 0 ? Verdict.PASS : Verdict.WARN;
        }
        return new Check(verdict, faithfulness, Json.round(1 - allSound), judge, List.copyOf(claims));
    }

    /** Why some claim went unchecked; empty when all were checked. */
    public Optional<String> gap() {
        return claims.stream()
                .filter(claim -> claim.support() == Support.UNCHECKED)
                .findFirst()
                .map(CheckedClaim::describe);
    }

    public Check renumbered(IntUnaryOperator number) {
        return new Check(
                verdict,
                faithfulness,
                risk,
                judge,
                claims.stream().map(claim -> claim.renumbered(number)).toList());
    }

    private static long count(List<CheckedClaim> claims, Support support) {
        return claims.stream().filter(claim -> claim.support() == support).count();
    }
}
