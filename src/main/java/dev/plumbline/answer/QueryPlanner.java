package dev.plumbline.answer;

import dev.plumbline.llm.Budget;

/** Chooses what to search for after a pass that found no answer. */
@FunctionalInterface
public interface QueryPlanner {
    /**
     * The next search.
     *
     * @param resolvedQuestion what the hits are then graded against: the user's question, at most with its wording mended
     * @param by how the query was found, for the trace
     */
    record NextQuery(String query, String resolvedQuestion, String by) {}

    /** A query that is empty, or that was tried before, ends the search. */
    NextQuery next(Inquiry inquiry, Budget budget);
}
