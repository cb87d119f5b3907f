package dev.plumbline.eval.fit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is fitted and measured on rows of one kind. */
interface Curriculum<T> {
    /**
     * How one row came out.
     *
     * @param outcomes for each share that the row counts towards, whether it is a hit
     * @param words the length of a delivered answer
     * @param tokens of the passages that an LLM would be given
     * @param mistake what the product gave, if that was wrong
     * @param risk that an answer is faulty or wrong, as the product gave it
     * @param kind of a labelled answer, or type of a question; else empty
     */
    record Measured(
            Map<String, Boolean> outcomes,
            @Nullable Integer words,
            @Nullable Integer tokens,
            @Nullable Object mistake,
            @Nullable Double risk,
            String kind) {}

    List<Item<T>> items();

    /** In an order in which each decision is reached under those before it. */
    List<Lesson> lessons();

    Measured measure(Item<T> item);

    /** The figures for each set, in Markdown. */
    String table(Map<String, List<Measured>> bySet);
}
