package dev.plumbline.text;

import dev.plumbline.text.english.Words;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document, small enough to embed.
 *
 * @param source the document's path, or a URL
 * @param title the path of headings above the text, joined by " > "
 */
public record Passage(String source, String title, @Nullable Integer page, String text) {

    private static final Pattern ENDING = Pattern.compile("\\.\\w{1,8}$");
    private static final Pattern SEPARATORS = Pattern.compile("[-_]+");

    /** A passage of unknown origin, as callers of the checker send them. */
    public static Passage of(String text) {
        return new Passage("", "", null, text);
    }

    /** The file's name without its folders and its ending, as words: "meal policy" for hr/meal-policy.pdf. */
    public String name() {
        return nameOf(source);
    }

    public static String nameOf(String source) {
        String file = source.substring(source.lastIndexOf('/') + 1);
        return SEPARATORS.matcher(ENDING.matcher(file).replaceFirst("")).replaceAll(" ");
    }

    /** The nearest heading above the text. */
    public String heading() {
        return title.replaceFirst(".* > ", "");
    }

    public int words() {
        return Words.spans(Markup.withoutLinks(text)).size();
    }

    public Passage withText(String other) {
        return new Passage(source, title, page, other);
    }

    /** The text under its title, as the local models read it: without the targets of links. */
    public String titled() {
        return Markup.withoutLinks(whole());
    }

    /** The text under its title, as an LLM reads it. */
    public String whole() {
        return title.isEmpty() ? text : title + "\n" + text;
    }
}
