package dev.plumbline.text;

import static org.apache.commons.lang3.StringUtils.containsAny;

import com.google.common.base.CharMatcher;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes Markdown's inline marks and citation marks out of a piece of text. Code, fenced or inline, is left as it is. */
public final class Markup {

    /** A citation mark, such as [1], [2, 3], [^4] or 【5†source】. */
    public static final Pattern CITATION = Pattern.compile(
            "(?i)\\[\\^?(?:(?:source|passage|doc|document)s? ?)?[1-9]\\d{0,2}(?: ?[,–-] ?\\d{1,3}){0,9}](?!\\()|【\\d[^】]{0,40}】");

    /** Code between backticks, in the group "code". */
    public static final Pattern INLINE_CODE =
            Pattern.compile("(?<!`)(?<ticks>`{1,3})(?<code>[^`\\n]{1,1000})\\k<ticks>");

    /** A link or an image, with the groups "label" and "target". */
    public static final Pattern LINK =
            Pattern.compile("!?\\[(?<label>[^\\]\\[]{0,300}+)]\\((?<target>[^)\\s]{0,600}+)\\)");

    /** A code block from its opening fence to its closing one, or to the end of the text. */
    static final Pattern FENCED = Pattern.compile(
            "(?<=^[ \\t]{0,16})(?<fence>`{3,}+(?![^\\n]*`)|~{3,}+)(?s:.*?)(?:^[ \\t]*+\\k<fence>[`~]*+(?!\\w)|\\z)",
            Pattern.MULTILINE);

    private static final Pattern EMPHASIS_OR_CODE = Pattern.compile(
            INLINE_CODE + "|(?<![\\p{L}\\d*_])[*_]{1,3}(?=[^\\s*_])|(?<=[^\\s*_])[*_]{1,3}(?![\\p{L}\\d*_])|\\*\\*|`+");
    private static final Pattern CITATION_OR_CODE =
            Pattern.compile(FENCED + "|" + INLINE_CODE + "|(?<mark> ?(?:" + CITATION + "))", Pattern.MULTILINE);

    private static final CharMatcher SPACE = CharMatcher.inRange('\t', '\r')
            .or(CharMatcher.forPredicate(Character::isSpaceChar))
            .precomputed();

    private Markup() {}

    /** Most text has no marks, and looking for their characters first is many times quicker than a pattern. */
    public static String plain(String text) {
        String bare = withoutLinks(withoutCitations(text));
        return oneLine(
                (containsAny(bare, "*_`") ? EMPHASIS_OR_CODE.matcher(bare).replaceAll("${code}") : bare)
                        .replace("\\|", "|"));
    }

    /** Each link as its label alone. */
    public static String withoutLinks(String text) {
        if (!text.contains("](")) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        Matcher link = LINK.matcher(text);
        int done = 0;
        for (int at = text.indexOf('['); at >= 0; at = text.indexOf('[', Math.max(done, at + 1))) {
            if (link.region(at > done && text.charAt(at - 1) == '!' ? at - 1 : at, text.length())
                    .lookingAt()) {
                result.append(text, done, link.start()).append(link.group("label"));
                done = link.end();
            }
        }
        return result.append(text, done, text.length()).toString();
    }

    public static String withoutCitations(String text) {
        return replaceCitations(text, mark -> "");
    }

    /** Replaces each citation mark, with the space before it. The [1] of {@code `items[1]`} is no mark. */
    public static String replaceCitations(String text, UnaryOperator<String> replacement) {
        if (!containsAny(text, "[【") || !CITATION.matcher(text).find()) {
            return text;
        }
        StringBuilder result = new StringBuilder();
        Matcher found = CITATION_OR_CODE.matcher(text);
        while (found.find()) {
            found.appendReplacement(
                    result,
                    Matcher.quoteReplacement(
                            found.group("mark") == null ? found.group() : replacement.apply(found.group())));
        }
        return found.appendTail(result).toString();
    }

    /** Each run of white space as one space. Every search does this to all its hits, and a pattern is too slow for that. */
    public static String oneLine(String text) {
        return SPACE.collapseFrom(text, ' ').strip();
    }
}
