package dev.plumbline.text.english;

import dev.plumbline.text.Span;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A limit on a figure, such as "over $75" or "30 days or less".
 *
 * @param isLower true when the figures above the limit are the ones within the bound
 * @param words the bound as it is written
 */
public record Bound(Quantity limit, boolean isLower, boolean isInclusive, String words) {

    private static final Pattern BEFORE = Pattern.compile(
            "(?i)\\b(?:(?<atMost>within|up to|at most|(?:no|not) (?:more|later|longer) than|(?:maximum|limit|cap) of)"
                    + "|(?<atLeast>at least|(?:no|not) (?:less|fewer) than|minimum of)"
                    + "|(?<over>over|above|beyond|past|exceed(?:s|ing)?|in excess of|(?:more|greater|larger|longer|higher|heavier|older|later) than)"
                    + "|under|below|(?:less|fewer|smaller|shorter|lower|lighter|younger) than)(?: the| your| our| a)? $");
    private static final Pattern AFTER = Pattern.compile(
            "(?i)(?<atLeast>\\+(?! ?\\d)| (?:or|and) (?:more|over|above|longer|older)\\b)| (?:or|and) (?:less|fewer|under|below)\\b");
    private static final Pattern RANGE = Pattern.compile("(?i)\\d\\D{0,12}(?:[-–]|\\b(?:to|but|and)\\b)\\D{0,12}\\d");
    private static final int LONGEST_WORDING = 24;

    public static List<Bound> in(String text) {
        return Quantity.in(text).stream()
                .flatMap(figure -> on(figure, text).stream())
                .toList();
    }

    /** The bound that the words around a figure of the text make of it. */
    public static Optional<Bound> on(Quantity figure, String text) {
        Span span = figure.span();
        Matcher before = BEFORE.matcher(text)
                .region(Math.max(0, span.start() - LONGEST_WORDING), span.start())
                .useTransparentBounds(true);
        if (before.find()) {
            boolean atLeast = before.group("atLeast") != null;
            return Optional.of(new Bound(
                    figure,
                    atLeast || before.group("over") != null,
                    atLeast || before.group("atMost") != null,
                    text.substring(before.start(), span.end())));
        }
        if (figure.text().contains("+")) {
            return Optional.of(new Bound(figure, true, true, figure.text()));
        }
        Matcher after = AFTER.matcher(text).region(span.end(), text.length());
        return after.lookingAt()
                ? Optional.of(new Bound(
                        figure, after.group("atLeast") != null, true, text.substring(span.start(), after.end())))
                : Optional.empty();
    }

    /** True for a figure in the limit's own dimension. A limit with no unit, such as an age, is on any figure without one, and on years. */
    public boolean appliesTo(Quantity figure) {
        return limit.scale() > 0
                ? limit.measure().equals(figure.measure())
                : figure.scale() == 0
                        ? limit.measure().equals(figure.measure())
                                || limit.measure().isEmpty()
                                || figure.measure().isEmpty()
                        : figure.text().contains("year");
    }

    public boolean holds(Quantity figure) {
        int order = limit.scale() > 0 && limit.agreesWith(figure)
                ? 0
                : Double.compare(limit.scale() > 0 ? figure.inBaseUnits() : figure.value(), limit.inBaseUnits());
        return order == 0 ? isInclusive : order > 0 == isLower;
    }

    /** The text with this bound in the figure's place: "Can I cancel after 45 days?" as "Can I cancel within 30 days?" */
    public String putFor(Quantity figure, String text) {
        String before = text.substring(0, figure.span().start());
        return (words.matches("(?i)within .*") ? before.replaceFirst("(?i)\\b(?:after|in|at) $", "") : before)
                + words
                + text.substring(figure.span().end());
    }

    /** "$60 is not more than $75". */
    public String describe(Quantity figure) {
        return figure.text() + (holds(figure) ? " is " : " is not ") + phrase();
    }

    /** "45 days is over the limit of 30 days". */
    public String outcome(Quantity figure) {
        return figure.text()
                + (isLower
                        ? holds(figure) ? " is above the minimum of " : " is below the minimum of "
                        : holds(figure) ? " is within the limit of " : " is over the limit of ")
                + limit.text();
    }

    /** The bound in words that can stand for a figure: "more than $75", "at most 30 days". */
    public String phrase() {
        return (isInclusive ? isLower ? "at least " : "at most " : isLower ? "more than " : "less than ")
                + limit.text();
    }

    /** True when the text is a band that holds the figure: "3 to 15 years", "15 years or more". */
    public static boolean isBandOf(String text, Quantity figure) {
        List<Quantity> ends = Quantity.in(text);
        List<Bound> bounds = in(text);
        if (ends.size() == 2 && bounds.size() < 2 && RANGE.matcher(text).find()) {
            bounds = List.of(
                    on(ends.get(0), text).orElse(new Bound(ends.get(0), true, true, text)),
                    on(ends.get(1), text).orElse(new Bound(ends.get(1), false, true, text)));
        }
        return !bounds.isEmpty() && bounds.stream().allMatch(bound -> bound.appliesTo(figure) && bound.holds(figure));
    }
}
