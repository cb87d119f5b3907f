package dev.plumbline.eval.calibrate;

import static java.util.Objects.requireNonNull;

import dev.plumbline.audit.Agreement;
import dev.plumbline.base.Json;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change that should bring the judge nearer to the labels. It is chosen on half of the rows and measured on the rest.
 *
 * @param maxRisk the local checker's threshold
 * @param prompt the LLM judge's prompt
 * @param gain in kappa, on the rows held out
 * @param recommended false when there is nothing to propose, or it did worse on those rows
 */
public record Proposal(
        String summary,
        boolean recommended,
        @Nullable Double maxRisk,
        @Nullable String prompt,
        int chosenOn,
        int heldOut,
        @Nullable Agreement before,
        @Nullable Agreement after,
        @Nullable Double gain) {

    static Proposal none(String why) {
        return new Proposal("Nothing is proposed: " + why + ".", false, null, null, 0, 0, null, null, null);
    }

    /** The two lists are the held-out rows, as judged without the change and with it. */
    static Proposal tested(
            @Nullable Double maxRisk,
            @Nullable String prompt,
            int chosenOn,
            List<JudgedLabel> without,
            List<JudgedLabel> with) {
        Optional<String> error =
                with.stream().map(JudgedLabel::error).filter(Objects::nonNull).findFirst();
        if (error.isPresent()) {
            return none("the judge failed while the change was being measured (" + error.get() + ")");
        }
        Agreement before = JudgedLabel.agreement(without);
        Agreement after = JudgedLabel.agreement(with);
        double old = requireNonNull(before.kappa());
        double now = requireNonNull(after.kappa());
        return new Proposal(
                (maxRisk == null ? "A judge's prompt with labelled examples" : "plumbline.check.max-risk=" + maxRisk)
                        + ", chosen on " + chosenOn
                        + " rows, takes kappa from " + Json.round(old) + " to " + Json.round(now) + " on the "
                        + with.size() + " rows held out. "
                        + (now >= old ? "--apply saves it." : "That is worse, so keep what you have."),
                now >= old,
                maxRisk,
                prompt,
                chosenOn,
                with.size(),
                before,
                after,
                now - old);
    }
}
