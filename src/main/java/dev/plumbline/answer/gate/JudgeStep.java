package dev.plumbline.answer.gate;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** Has the judge label every claim of a draft that is in doubt. */
@Component("judge")
public class JudgeStep extends Step {
    private final ClaimChecker checker;

    JudgeStep(ClaimChecker checker) {
        super("judge");
        this.checker = checker;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Stage.InDoubt draft = inquiry.at(Stage.InDoubt.class);
        Judgement judgement = checker.settle(inquiry.question(), draft.written().draft(), Priority.ANSWER, budget);
        Check check = checker.summarize(judgement);
        return new Result(
                inquiry.noting(judgement).now(new Stage.Checked(draft.written(), judgement)),
                new StepDetail.Judged(
                        judgement.judge(),
                        check.verdict(),
                        check.claims().size(),
                        judgement.count(Support::isFailure),
                        judgement.isInDoubt() ? "some claims got no verdict" : null));
    }
}
