package dev.plumbline.text.english;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in time that one sentence gives to its parts. */
public final class Sequence {
    private static final Pattern THEN = Pattern.compile(
            "(?i)(?:,|;| and) (?:only )?(?:then|afterwards?|after (?:that|which)|finally)\\b|(?<=\\bfirst)(?:, and|,|;| and) ");
    private static final Pattern OPENING =
            Pattern.compile("(?i)(?:only )?(?:(?<before>before)|after|once) (?<first>[^,]+), (?<second>.+)");
    private static final Pattern INNER =
            Pattern.compile("(?i)(?<first>.+?),? (?:(?<before>before)|(?:only )?(?:after|once)) (?<second>.+)");
    private static final Pattern CHANGES_SENSE =
            Pattern.compile("(?i)\\b(?:not|no|never|cannot|or|if|unless)\\b|n['’]t\\b");

    private Sequence() {}

    /** The parts, earliest first: "Sign it after you read it" is "you read it", then "Sign it". Most sentences are one part. */
    public static List<String> of(String sentence) {
        List<String> parts = List.of(THEN.split(sentence));
        if (parts.size() != 1 || CHANGES_SENSE.matcher(sentence).find()) {
            return parts;
        }
        Matcher opening = OPENING.matcher(sentence);
        if (opening.matches()) {
            return inOrder(opening, opening.group("before") == null);
        }
        Matcher inner = INNER.matcher(sentence);
        return inner.matches() ? inOrder(inner, inner.group("before") != null) : parts;
    }

    private static List<String> inOrder(Matcher parts, boolean asWritten) {
        return asWritten
                ? List.of(parts.group("first"), parts.group("second"))
                : List.of(parts.group("second"), parts.group("first"));
    }
}
