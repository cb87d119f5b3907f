package dev.plumbline.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.base.Json;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Span;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A claim and its verdict, as callers see them. Offsets count code points, and the end is exclusive.
 *
 * @param by null in an older record
 */
public record CheckedClaim(
        String text,
        int start,
        int end,
        Support support,
        String reason,
        List<Quote> evidence,
        @Nullable Double risk,
        @JsonInclude(JsonInclude.Include.NON_NULL) Verdict.@Nullable By by) {

    /** Bold type around the whole of a claim, and citation marks after it, are no part of it. */
    private static final Pattern WORDS = Pattern.compile(
            "(?s)(?:\\*\\*(?<bold>[^*]++)\\*\\*|.*?)(?<marks>(?:\\s*+(?:" + Markup.CITATION + ")){0,20})");

    public static CheckedClaim of(String answer, Span whole, Verdict verdict) {
        Matcher words = WORDS.matcher(answer).region(whole.start(), whole.end());
        Span span = !words.matches()
                ? whole
                : words.group("bold") != null
                        ? new Span(words.start("bold"), words.end("bold"))
                        : new Span(whole.start(), words.start("marks"));
        return new CheckedClaim(
                span.in(answer),
                answer.codePointCount(0, span.start()),
                answer.codePointCount(0, span.end()),
                verdict.support(),
                verdict.reason(),
                verdict.evidence().stream().map(Line::quote).toList(),
                verdict.risk() == null ? null : Json.round(verdict.risk()),
                verdict.by());
    }

    /** The claim, its verdict and the reason, in a line. */
    public String describe() {
        return "\"" + text + "\" is " + support.label() + ": " + reason;
    }

    CheckedClaim because(String why) {
        return new CheckedClaim(text, start, end, support, why, evidence, risk, by);
    }

    /** The same claim with its passages numbered anew. Evidence whose new number is 0 is dropped. */
    public CheckedClaim renumbered(IntUnaryOperator number) {
        List<Quote> kept = evidence.stream()
                .map(each -> new Quote(number.applyAsInt(each.n()), each.quote()))
                .filter(each -> each.n() > 0)
                .toList();
        return new CheckedClaim(text, start, end, support, reason, kept, risk, by);
    }
}
