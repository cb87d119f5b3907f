package dev.plumbline.text;

import java.util.regex.Pattern;

/** Takes Markdown's inline marks and citation marks out of a piece of text. */
public final class Markup {
    /** A citation mark, such as [1], [2, 3], [^4] or 【5†source】. */
    public static final Pattern CITATION = Pattern.compile(
            "(?i)\\[\\^?(?:(?:source|passage|doc|document)s? ?)?[1-9]\\d{0,2}(?: ?[,–-] ?\\d{1,3}){0,9}](?!\\()|【\\d[^】]{0,40}】");

    private static final Pattern LINK = Pattern.compile("!?\\[([^\\]\\[]{0,300})]\\([^)\\s]{0,600}\\)");
    private static final Pattern EMPHASIS = Pattern.compile(
            "(?<![\\p{L}\\d*_])[*_]{1,3}(?=[^\\s*_])|(?<=[^\\s*_])[*_]{1,3}(?![\\p{L}\\d*_])|\\*\\*|`+");
    private static final Pattern SPACED_CITATION = Pattern.compile(" ?(?:" + CITATION + ")");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");

    private Markup() {}

    public static String plain(String text) {
        String bare = LINK.matcher(withoutCitations(text)).replaceAll("$1");
        return oneLine(EMPHASIS.matcher(bare).replaceAll("").replace("\\|", "|"));
    }

    public static String withoutCitations(String text) {
        return SPACED_CITATION.matcher(text).replaceAll("");
    }

    public static String oneLine(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }
}
