package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import java.util.List;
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
        QueryPlanner.Rewrite rewrite =
                planner.next(inquiry, inquiry.at(Stage.Unanswered.class).proposals(), budget);
        List<Query> fresh = rewrite.queries().stream()
                .filter(query -> inquiry.search().tried().stream().noneMatch(query::repeats))
                .toList();
        return fresh.isEmpty()
                ? new Result(
                        inquiry,
                        new StepDetail.Rewritten(
                                inquiry.question().text(),
                                rewrite.by(),
                                "the rewrite " + (rewrite.queries().isEmpty() ? "was empty" : "repeats a query")
                                        + ", so the search ends"))
                : new Result(
                        inquiry.searching(fresh), new StepDetail.Rewritten(Search.describe(fresh), rewrite.by(), null));
    }
}
