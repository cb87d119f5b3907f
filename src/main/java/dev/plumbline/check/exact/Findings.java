package dev.plumbline.check.exact;

import dev.plumbline.check.ClaimVerdict;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the exact checks found in one claim.
 *
 * @param verdict one that no model may overrule; null when the claim is for a model to read
 * @param workings the true arithmetic and comparisons that it rests on, for the model to take as given
 */
public record Findings(@Nullable ClaimVerdict verdict, List<String> workings) {

    static Findings of(ClaimVerdict verdict) {
        return new Findings(verdict, List.of());
    }

    public Optional<ClaimVerdict> fault() {
        return Optional.ofNullable(verdict).filter(found -> !found.isSupported());
    }
}
