package dev.plumbline.answer;

import dev.plumbline.check.Judgement;
import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import java.util.List;

/** Where a question stands. The routes choose the next step by it. */
public sealed interface Stage {
    record Admitted() implements Stage {}

    record Searching(List<Query> queries) implements Stage {}

    record Found(List<Query.Ranking> rankings) implements Stage {}

    /**
     * There is something to write from.
     *
     * @param hits the sections that make up the brief's evidence */
    record Graded(Answerer.Brief brief, List<Hit> hits) implements Stage {}

    /** The answerer has asked for a query on a table. */
    record Querying(Graded graded, Attempt.Sql sql) implements Stage {}

    /** The pass found no answer. Unless another does, the question is declined with this status. */
    record Unanswered(Status status, List<Query> proposals) implements Stage {}

    record Drafted(Attempt.Written written) implements Stage {}

    /** The screen could not clear the draft, so it waits for the judge. */
    record InDoubt(Attempt.Written written) implements Stage {}

    record Checked(Attempt.Written written, Judgement judgement) implements Stage {}

    record Settled(Outcome outcome) implements Stage {}

    /** An owner has written the answer to this question. */
    record Verified(Answer.Verified mark, String text, List<Passage> sources) implements Stage {}

    /** An earlier answer to the same question still holds. */
    record Reused(Transcript earlier) implements Stage {}
}
