package dev.plumbline.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A judge's verdict on one claim.
 *
 * @param risk the chance that the claim is not supported; null when unchecked
 */
public record Finding(
        Support support,
        String reason,
        List<Evidence> evidence,
        @Nullable Double risk) {

    public Finding {
        evidence = List.copyOf(evidence);
        if (support == Support.SUPPORTED && evidence.isEmpty()) {
            throw new IllegalArgumentException("a supported claim must quote at least one passage");
        }
    }

    static Finding unchecked(String reason) {
        return new Finding(Support.UNCHECKED, reason, List.of(), null);
    }

    static Finding unsupported(String reason, double risk) {
        return new Finding(Support.UNSUPPORTED, reason, List.of(), risk);
    }

    public boolean isSupported() {
        return support == Support.SUPPORTED;
    }
}
