package dev.plumbline.answer;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Examination;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Unit;
import java.util.Optional;
import java.util.regex.Pattern;

/** Recognises the claims that cannot be cut from a draft without making the rest of it misleading. */
final class Cuts {
    private static final Pattern SEQUENCE = Pattern.compile(
            "(?i)\\W*(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|then|next|after that|afterwards?|finally|lastly)\\b(?:,| (?!time|year|class|day|week|month)).*");
    private static final Pattern CONDITION = Pattern.compile(
            "(?i).*\\b(?:only (?:if|when|after|once|for|with|to|applies)|unless|except|provided|providing that|as long as|subject to|on condition|otherwise)\\b.*");
    private static final Pattern REQUIREMENT = Pattern.compile(
            "(?i).*\\b(?:if|only|must|need(?:s|ed)?|require[sd]?|have to|has to|does not apply|conditions?)\\b.*");
    private static final Pattern LEANS_BACK =
            Pattern.compile("(?i)\\W*(?:this|that|these|it|however|but|to (?:qualify|do so|get it)|note that)\\b.*");
    private static final Pattern DENIAL = Pattern.compile(
            "(?i).*(?:\\bno\\b.*\\b(?:need|require)|(?:\\bnot|n't) (?:\\w+ )?(?:need|require|have to)).*");

    private Cuts() {}

    /** Says what the draft would lose with its failed claims, when that is a step or a condition. */
    static Optional<String> harm(Examination examination) {
        return examination.failed().stream()
                .flatMap(claim -> harm(claim, examination).stream())
                .findFirst();
    }

    private static Optional<String> harm(Claim claim, Examination examination) {
        Unit unit = claim.unit();
        String words = Markup.plain(claim.span().in(examination.answer()));
        Unit lead = unit.isListed() ? unit.lead() : null;
        String leadIn = lead == null ? "" : lead.plain();
        if (unit.kind() == Unit.Kind.STEP
                || SEQUENCE.matcher(words).matches()
                || leadIn.matches("(?i).*\\bsteps\\b.*")) {
            return Optional.of("cutting the failed claim would lose a step of a procedure");
        }
        boolean restStays = examination.claims().stream()
                .anyMatch(other ->
                        other.finding().isSupported() && other.claim().unit().equals(unit));
        boolean qualifies = REQUIREMENT.matcher(words).matches()
                && !DENIAL.matcher(words).matches()
                && (restStays || LEANS_BACK.matcher(words).matches());
        return CONDITION.matcher(words).matches()
                        || qualifies
                        || REQUIREMENT.matcher(leadIn).matches()
                ? Optional.of("cutting the failed claim would lose a condition")
                : Optional.empty();
    }
}
