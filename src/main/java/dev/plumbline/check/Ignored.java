package dev.plumbline.check;

import dev.plumbline.text.Span;

/** Words of an answer that were taken to assert nothing, and so were not checked. Offsets are as in a {@link CheckedClaim}. */
public record Ignored(String text, int start, int end) {

    public static Ignored of(String answer, Span span) {
        return new Ignored(
                span.in(answer), answer.codePointCount(0, span.start()), answer.codePointCount(0, span.end()));
    }
}
