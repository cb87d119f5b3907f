package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** Ends a search whose rewrites are spent. */
@Component("decline")
public class DeclineStep extends Step {

    DeclineStep() {
        super("decline");
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        return new Result(
                inquiry.declining(Status.NOT_FOUND),
                new StepDetail.Declined(inquiry.search().queries()));
    }
}
