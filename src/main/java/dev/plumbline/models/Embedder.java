package dev.plumbline.models;

import dev.plumbline.text.Words;
import java.util.List;

/** Turns texts into vectors that lie close when their meanings do. */
@FunctionalInterface
public interface Embedder {
    /** Returns a vector of length one for each passage, in order. */
    List<float[]> embed(List<String> passages, Priority priority);

    /** The same for queries, which some models want marked as such. */
    default List<float[]> embedQueries(List<String> queries, Priority priority) {
        return embed(queries, priority);
    }

    /** Stored vectors are used only under the name that made them. */
    default String name() {
        return getClass().getName();
    }

    /** The most tokens of a passage that reach its vector. */
    default int window() {
        return Integer.MAX_VALUE;
    }

    default int countTokens(String text) {
        return Words.count(text);
    }

    /** False for text in a language that the model was not trained on, most of whose words it cuts into pieces. */
    default boolean knowsWordsOf(String text) {
        List<String> words = Words.of(text).stream()
                .filter(word -> Character.isLetter(word.codePointAt(0)))
                .limit(40)
                .toList();
        return 2 * words.stream().filter(word -> countTokens(word) == 1).count() >= words.size();
    }

    default int dimensions() {
        return embedQueries(List.of("a"), Priority.INDEX).get(0).length;
    }

    /** The cosine of each passage with the query. */
    default List<Double> similarities(String query, List<String> passages, Priority priority) {
        float[] asked = embedQueries(List.of(query), priority).get(0);
        return embed(passages, priority).stream()
                .map(vector -> Vectors.cosine(asked, vector))
                .toList();
    }
}
