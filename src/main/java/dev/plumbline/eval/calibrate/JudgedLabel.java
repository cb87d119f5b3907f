package dev.plumbline.eval.calibrate;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.audit.Agreement;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Support;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A label, and what the judge said of the same answer. Without a check, or with claims unchecked, there is an error. */
public record JudgedLabel(
        Label label, @Nullable Check check, @Nullable String error) {
    static JudgedLabel of(Label label, Supplier<Check> judge) {
        try {
            Check check = judge.get();
            return new JudgedLabel(
                    label,
                    check,
                    check.verdict() == Check.Verdict.UNCHECKED ? check.gap().orElseThrow() : null);
        } catch (RuntimeException failure) {
            return new JudgedLabel(label, null, Problem.of(failure).detail());
        }
    }

    static Agreement agreement(List<JudgedLabel> verdicts) {
        return Agreement.of(verdicts, each -> each.label().isHallucinated(), JudgedLabel::flags);
    }

    List<CheckedClaim> claims() {
        return check == null ? List.of() : check.claims();
    }

    /** As the gate does: one claim that is not supported is enough. */
    boolean flags() {
        return claims().stream().anyMatch(claim -> claim.support() != Support.SUPPORTED);
    }

    boolean disagrees() {
        return flags() != label.isHallucinated();
    }

    double highestRisk() {
        return claims().stream()
                .mapToDouble(claim -> requireNonNullElse(claim.risk(), 1.0))
                .max()
                .orElse(0);
    }
}
