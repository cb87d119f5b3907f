package dev.plumbline.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document, small enough to embed.
 *
 * @param source the document's path, or a URL
 * @param title the path of headings above the text, joined by " > "
 * @param date the document's own date or year, where it is known and the passage is evidence
 * @param tableRows for evidence that holds only a part of a table, the rows of the whole; else 0
 * @param computed for the result of a query, that query
 */
public record Passage(
        String source,
        String title,
        @Nullable Integer page,
        String text,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String date,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int tableRows,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Computed computed) {

    private static final Pattern ENDING = Pattern.compile("\\.\\w{1,8}$");
    private static final Pattern SEPARATORS = Pattern.compile("[-_]+");

    /** A question counts each of its passages many times. An entry lasts as long as its text does. */
    private static final Cache<String, Integer> WORDS =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    public Passage(String source, String title, @Nullable Integer page, String text) {
        this(source, title, page, text, null, 0, null);
    }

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
        return WORDS.get(text, key -> Words.spans(Markup.withoutLinks(key)).size());
    }

    public Passage withText(String other) {
        return new Passage(source, title, page, other, date, tableRows, computed);
    }

    public Passage withDate(@Nullable String other) {
        return new Passage(source, title, page, text, other, tableRows, computed);
    }

    public Passage inTableOf(int rows) {
        return new Passage(source, title, page, text, date, rows, computed);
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
