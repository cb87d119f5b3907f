package dev.plumbline.answer;

import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Question;
import java.util.List;

/** Turns evidence into a draft, or says what to search for next. An LLM writes; with none, a quoter picks. */
@FunctionalInterface
public interface Answerer {

    /**
     * All that an answerer is given.
     *
     * @param evidence the passages that passed grading, merged and cut to the size of a prompt
     * @param rankings the same, as each search found them
     * @param searched every query so far
     */
    record Brief(
            Question question,
            Evidence evidence,
            List<Query.Ranking> rankings,
            List<Query> searched,
            boolean maySearchAgain) {}

    Attempt attempt(Brief brief, Budget budget);

    /** An LLM can repair a draft, and costs too much to be shown a passage twice. */
    default boolean isLlm() {
        return false;
    }

    /** Writes a draft again, without the faults that the judge found. */
    default Attempt repair(Question question, Judgement judgement, Budget budget) {
        return new Attempt.Silent(Status.NOT_FOUND, null);
    }

    /** For the trace and the audit record. */
    default String name() {
        return "custom";
    }
}
