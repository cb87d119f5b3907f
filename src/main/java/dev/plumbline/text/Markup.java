package dev.plumbline.text;

import java.util.regex.Pattern;

/** Takes Markdown's inline marks and citation marks out of a piece of text. */
public final class Markup {
    private static final Pattern LINK = Pattern.compile("!?\\[([^\\]\\[]{0,300})]\\([^)\\s]{0,600}\\)");
    private static final Pattern EMPHASIS = Pattern.compile(
            "(?<![\\p{L}\\d*_])[*_]{1,3}(?=[^\\s*_])|(?<=[^\\s*_])[*_]{1,3}(?![\\p{L}\\d*_])|\\*\\*|`+");
    private static final Pattern CITATION = Pattern.compile(" ?(?:" + Sentences.CITATION + ")");
    private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}]++");

    private Markup() {}

    public static String plain(String text) {
        String bare = LINK.matcher(withoutCitations(text)).replaceAll("$1");
        return oneLine(EMPHASIS.matcher(bare).replaceAll("").replace("\\|", "|"));
    }

    public static String withoutCitations(String text) {
        return CITATION.matcher(text).replaceAll("");
    }

    public static String oneLine(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }
}
