package dev.plumbline.answer;

import dev.plumbline.llm.Budget;

/** Says which of a search's hits are evidence for the question. */
@FunctionalInterface
public interface Grader {
    /** Returns a mark for each hit, in the order of the hits. */
    Grades grade(Inquiry inquiry, Budget budget);
}
