package dev.plumbline.answer.gate;

import dev.plumbline.check.Claim;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import java.util.Optional;

/** Recognises the claims that cannot be cut from a draft without making the rest of it misleading. */
final class UnsafeRemovals {

    private UnsafeRemovals() {}

    /** Says what the draft would lose with its failed claims, when that is a step or a condition. */
    static Optional<String> harm(JudgedAnswer judgedAnswer) {
        return judgedAnswer.failed().stream()
                .flatMap(claim -> harm(claim, judgedAnswer).stream())
                .findFirst();
    }

    private static Optional<String> harm(Claim claim, JudgedAnswer judgedAnswer) {
        Unit unit = claim.unit();
        String words = Markup.plain(claim.span().in(judgedAnswer.answer()));
        Unit lead = unit.isListed() ? unit.lead() : null;
        String leadIn = lead == null ? "" : lead.plain();
        if (claim.isReply()) {
            return Optional.empty();
        }
        if (unit.kind() == Unit.Kind.STEP
                || claim.isCode()
                || Cues.SEQUENCE.matcher(words).matches()
                || Cues.STEPS_LEAD_IN.matcher(leadIn).matches()) {
            return Optional.of("cutting the failed claim would lose a step of a procedure");
        }
        boolean restStays = judgedAnswer.claims().stream()
                .anyMatch(other ->
                        other.verdict().isSupported() && other.claim().unit().equals(unit));
        boolean qualifies = Cues.REQUIREMENT.matcher(words).matches()
                && !Cues.NO_REQUIREMENT.matcher(words).matches()
                && (restStays || Cues.QUALIFIES_PREVIOUS.matcher(words).matches());
        return Cues.CONDITION.matcher(words).matches()
                        || qualifies
                        || Cues.REQUIREMENT.matcher(leadIn).matches()
                ? Optional.of("cutting the failed claim would lose a condition")
                : Optional.empty();
    }
}
