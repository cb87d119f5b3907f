package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * One search of a pass.
 *
 * @param turns how many of the conversation's latest questions are searched for with the text
 */
public record Query(Kind kind, String text, int turns) {

    public enum Kind {
        /** The whole message, at most with its spelling corrected. */
        QUESTION,
        /** A clause or a sentence of a message that has several. */
        PART,
        /** Other words, from an LLM. */
        PROPOSED,
        /** No search: the text is the path of a document to read. */
        DOCUMENT
    }

    /** What a query found, the best first. */
    public record Ranking(Query query, List<Hit> hits) {}

    public static Query of(Kind kind, String text) {
        return new Query(kind, text, 0);
    }

    /** An LLM's queries, less those without a word. */
    public static List<Query> proposed(Stream<String> texts) {
        return texts.map(text -> StringUtils.truncate(Markup.oneLine(text), 300))
                .filter(text -> !Words.of(text).isEmpty())
                .distinct()
                .limit(3)
                .map(text -> of(Kind.PROPOSED, text))
                .toList();
    }

    public boolean repeats(Query other) {
        return turns == other.turns
                && (kind == Kind.DOCUMENT) == (other.kind == Kind.DOCUMENT)
                && Words.of(text).equals(Words.of(other.text));
    }
}
