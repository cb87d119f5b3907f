package dev.plumbline.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A judge's verdict on one claim.
 *
 * @param risk rises with the chance that the claim is not supported, with the fitted threshold at 0.5; null when unchecked
 */
public record ClaimVerdict(
        Support support,
        String reason,
        List<Evidence> evidence,
        @Nullable Double risk) {

    public ClaimVerdict {
        evidence = List.copyOf(evidence);
        if (support == Support.SUPPORTED && evidence.isEmpty()) {
            throw new IllegalArgumentException("a supported claim must quote at least one passage");
        }
    }

    public static ClaimVerdict unchecked(String reason) {
        return new ClaimVerdict(Support.UNCHECKED, reason, List.of(), null);
    }

    public static ClaimVerdict unsupported(String reason, double risk) {
        return new ClaimVerdict(Support.UNSUPPORTED, reason, List.of(), risk);
    }

    /** For a contradiction that code has found, and that is therefore certain. */
    public static ClaimVerdict contradicted(String reason, List<Evidence> evidence) {
        return new ClaimVerdict(Support.CONTRADICTED, reason, evidence, 1.0);
    }

    public boolean isSupported() {
        return support == Support.SUPPORTED;
    }
}
