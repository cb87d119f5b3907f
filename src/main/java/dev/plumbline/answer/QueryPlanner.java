package dev.plumbline.answer;

import dev.plumbline.llm.Budget;
import java.util.List;

/** Chooses what to search for after a pass that found no answer. */
@FunctionalInterface
public interface QueryPlanner {
    /**
     * What to search for next.
     *
     * @param queries none end the search, as do those that were tried before
     * @param by how they were found, for the trace
     */
    record Rewrite(List<Query> queries, String by) {}

    /** The proposals come from the grader or the answerer, and may be none. */
    Rewrite next(Inquiry inquiry, List<Query> proposals, Budget budget);
}
