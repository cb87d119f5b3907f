package dev.plumbline.check;

import dev.plumbline.base.Json;
import dev.plumbline.text.Span;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A claim and its verdict, as callers see them. Offsets count code points, and the end is exclusive. */
public record CheckedClaim(
        String text,
        int start,
        int end,
        Support support,
        String reason,
        List<Evidence> evidence,
        @Nullable Double risk) {

    public static CheckedClaim of(String answer, Span span, ClaimVerdict verdict) {
        return new CheckedClaim(
                span.in(answer),
                answer.codePointCount(0, span.start()),
                answer.codePointCount(0, span.end()),
                verdict.support(),
                verdict.reason(),
                verdict.evidence(),
                verdict.risk() == null ? null : Json.round(verdict.risk()));
    }

    /** The claim, its verdict and the reason, in a line. */
    public String describe() {
        return "\"" + text + "\" is " + support.label() + ": " + reason;
    }

    /** The same claim with its passages numbered anew. Evidence whose new number is 0 is dropped. */
    public CheckedClaim renumbered(IntUnaryOperator number) {
        List<Evidence> kept = evidence.stream()
                .map(each -> new Evidence(number.applyAsInt(each.n()), each.quote()))
                .filter(each -> each.n() > 0)
                .toList();
        return new CheckedClaim(text, start, end, support, reason, kept, risk);
    }
}
