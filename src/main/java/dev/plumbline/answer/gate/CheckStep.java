package dev.plumbline.answer.gate;

import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** Checks the latest draft, claim by claim. */
@Component("check")
public class CheckStep extends Step {
    private final ClaimChecker checker;

    CheckStep(ClaimChecker checker) {
        super("check");
        this.checker = checker;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Draft draft = inquiry.draft();
        JudgedAnswer judgedAnswer = checker.judge(
                new CheckRequest(draft.text(), draft.passages(), inquiry.question()), Priority.ANSWER, budget);
        return new Result(
                inquiry.replacing(draft.checked(judgedAnswer)),
                new StepDetail.Checked(
                        judgedAnswer.judge(),
                        checker.summarize(judgedAnswer).verdict(),
                        judgedAnswer.claims().size(),
                        judgedAnswer.failed().size()));
    }
}
