package dev.plumbline.answer.gate;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** Sends a draft back to the writer, naming the claims that the judge failed. */
@Component("repair")
public class RepairStep extends Step {
    private final Answerer answerer;

    RepairStep(Answerer answerer) {
        super("repair");
        this.answerer = answerer;
    }

    /** A writer that gives up leaves the draft as it was, so that what is supported in it can still be delivered. */
    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Judgement judgement = inquiry.at(Stage.Checked.class).judgement();
        int faults = judgement.count(Support::isFailure);
        return answerer.repair(
                                        inquiry.question(),
                                        judgement,
                                        inquiry.sent().cleared().draft().text(),
                                        budget)
                                instanceof Attempt.Written repaired
                        && !repaired.draft().text().equals(judgement.draft().text())
                ? new Result(
                        inquiry.now(new Stage.Drafted(inquiry.sent().leading(repaired))),
                        new StepDetail.Repaired(faults, null, null))
                : new Result(inquiry, new StepDetail.Repaired(faults, true, "the writer had no other draft"));
    }
}
