package dev.plumbline.answer;

import dev.plumbline.check.Draft;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an {@link Answerer} made of the evidence. */
public sealed interface Attempt {

    /** A draft for the gate. */
    sealed interface Written extends Attempt {
        Draft draft();

        /** What was asked and is not in the draft. */
        List<String> unanswered();
    }

    /** In an LLM's words. */
    record Worded(Draft draft, List<String> unanswered, boolean isCutOff) implements Written {}

    /**
     * In the documents' words.
     *
     * @param unanswered the lists and documents that did not fit whole
     * @param confidence the chance that it answers the question; null where that is not calibrated
     */
    record Quoted(
            Draft draft, List<String> unanswered, @Nullable Double confidence) implements Written {}

    /**
     * More must be found before it can answer.
     *
     * @param keep the passages that will still be needed
     * @param partial an answer to a part of the question, which stands if nothing more is found
     */
    record SearchAgain(List<Query> queries, List<Passage> keep, Optional<Written> partial) implements Attempt {}

    /** The answer is to be computed from a table of the brief, numbered from 1. */
    record Sql(int table, String text) implements Attempt {}

    /** The documents do not answer it. */
    record Silent(Status status, @Nullable String note) implements Attempt {}

    record SmallTalk() implements Attempt {}
}
