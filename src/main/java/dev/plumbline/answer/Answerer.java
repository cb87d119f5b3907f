package dev.plumbline.answer;

import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.tabular.query.LoadedTable;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.function.Predicate;

/** Turns evidence into a draft, or says what to search for next. An LLM writes; with none, a quoter picks. */
@FunctionalInterface
public interface Answerer {

    /**
     * All that an answerer is given.
     *
     * @param evidence the passages that passed grading, merged and cut to the size of a prompt
     * @param rankings the same, as each search found them
     * @param searched every query so far
     * @param sent the start of the answer, if the asker has it from an earlier pass
     * @param tables those that may be queried
     * @param faults what was wrong with each query so far
     */
    record Brief(
            Question question,
            Evidence evidence,
            List<Query.Ranking> rankings,
            List<Query> searched,
            boolean maySearchAgain,
            String sent,
            List<Table> tables,
            List<String> faults) {

        /** The same brief after a query. */
        public Brief with(Evidence changed, List<Table> stillOffered, List<String> moreFaults) {
            return new Brief(
                    question,
                    changed,
                    rankings,
                    searched,
                    maySearchAgain && moreFaults.isEmpty(),
                    sent,
                    stillOffered,
                    moreFaults);
        }
    }

    /** A table that may be queried, with the hit that lies in it. */
    record Table(Hit hit, LoadedTable loaded, String description) {}

    /** {@code asWritten} may be shown the draft as it grows. It returns true once a part of that has gone to the asker. */
    Attempt attempt(Brief brief, Predicate<Draft> asWritten, Budget budget);

    /** An LLM can repair a draft, and costs too much to be shown a passage twice. */
    default boolean isLlm() {
        return false;
    }

    /** Writes a draft again, without the faults that the judge found. */
    default Attempt repair(Question question, Judgement judgement, String sent, Budget budget) {
        return new Attempt.Silent(Status.NOT_FOUND, null);
    }

    /** For the trace and the audit record. */
    default String name() {
        return "custom";
    }
}
