package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** Ends a search whose rewrites are spent. */
@Component("decline")
public class DeclineStep extends Step {

    DeclineStep() {
        super("decline");
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Status status = inquiry.at(Stage.Unanswered.class).status();
        return new Result(
                inquiry.ending(new Outcome.Declined(status, inquiry.notice(status.text), List.of())),
                new StepDetail.Declined(inquiry.search().queries()));
    }
}
