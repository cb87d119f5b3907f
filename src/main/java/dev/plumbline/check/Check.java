package dev.plumbline.check;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The result of checking an answer. Judges label claims; all arithmetic is here.
 *
 * @param faithfulness supported claims over all claims
 * @param risk the chance that some claim is not supported: the highest of the claims' risks
 */
public record Check(
        Verdict verdict,
        @Nullable Double faithfulness,
        @Nullable Double risk,
        String judge,
        List<CheckedClaim> claims,
        List<Ignored> ignored) {

    public Check {
        ignored = requireNonNullElse(ignored, List.of()); // an older record has none
    }

    public enum Verdict {
        PASS,
        WARN,
        FAIL,
        UNCHECKED,
        NO_CLAIMS
    }

    /** Scores the claims; {@code passAt} is the least faithfulness that passes. */
    public static Check of(List<CheckedClaim> claims, List<Ignored> ignored, String judge, double passAt) {
        long supported = count(claims, Support.SUPPORTED);
        long unchecked = count(claims, Support.UNCHECKED);
        if (claims.isEmpty() || (unchecked > 0 && supported + unchecked == claims.size())) {
            return new Check(
                    claims.isEmpty() ? Verdict.NO_CLAIMS : Verdict.UNCHECKED,
                    null,
                    null,
                    judge,
                    List.copyOf(claims),
                    ignored);
        }
        double faithfulness = (double) supported / claims.size();
        double risk = claims.stream()
                .mapToDouble(claim -> requireNonNullElse(claim.risk(), 0.5))
                .max()
                .orElseThrow();
        Verdict verdict;
        if (faithfulness < 0.5 || count(claims, Support.CONTRADICTED) > 0) {
            verdict = Verdict.FAIL;
        } else {
            verdict = faithfulness >= passAt && unchecked == 0 ? Verdict.PASS : Verdict.WARN;
        }
        return new Check(verdict, faithfulness, risk, judge, List.copyOf(claims), ignored);
    }

    /** Why some claim went unchecked; empty when all were checked. */
    public Optional<String> gap() {
        return claims.stream()
                .filter(claim -> claim.support() == Support.UNCHECKED)
                .findFirst()
                .map(CheckedClaim::describe);
    }

    public Check renumbered(IntUnaryOperator number) {
        return with(claim -> claim.renumbered(number));
    }

    /** The reason for a failure may tell what any source says, cited or not. */
    public Check withFailuresExplainedBy(String reason) {
        return with(claim -> claim.support().isFailure() ? claim.because(reason) : claim);
    }

    private Check with(UnaryOperator<CheckedClaim> change) {
        return new Check(
                verdict, faithfulness, risk, judge, claims.stream().map(change).toList(), ignored);
    }

    private static long count(List<CheckedClaim> claims, Support support) {
        return claims.stream().filter(claim -> claim.support() == support).count();
    }
}
