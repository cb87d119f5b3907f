package dev.plumbline.models;

import dev.plumbline.text.Words;
import java.util.List;

/** Turns texts into vectors that lie close when their meanings do. */
@FunctionalInterface
public interface Embedder extends Model {
    int MOST_DIMENSIONS = 8192;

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

    /** Below this cosine with every passage, a query is about something else. It is known only for the built-in model. */
    default double leastRelated() {
        return -1;
    }

    default int dimensions() {
        return embedQueries(List.of("a"), Priority.INDEX).get(0).length;
    }
}
