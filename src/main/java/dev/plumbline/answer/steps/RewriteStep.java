package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.english.Words;
import org.springframework.stereotype.Component;

/** Sets the next search query. The question itself never changes. */
@Component("rewrite")
public class RewriteStep extends Step {
    private final QueryPlanner planner;

    RewriteStep(QueryPlanner planner) {
        super("rewrite");
        this.planner = planner;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        QueryPlanner.NextQuery next = planner.next(inquiry, budget);
        boolean empty = Words.of(next.query()).isEmpty();
        if (search.canReadDeeper() && empty) {
            next = new QueryPlanner.NextQuery(search.query(), search.resolvedQuestion(), next.by());
        } else if (!search.canReadDeeper() && (empty || search.hasTried(next.query()))) {
            String note = "the rewrite " + (empty ? "was empty" : "repeats a query")
                    + ", so the query is kept and the search ends";
            return new Result(
                    inquiry.declining(Status.NOT_FOUND), new StepDetail.Rewritten(search.query(), next.by(), note));
        }
        return new Result(
                inquiry.with(search.next(next.query(), next.resolvedQuestion())),
                new StepDetail.Rewritten(next.query(), next.by(), null));
    }
}
