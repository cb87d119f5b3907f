package dev.plumbline.answer;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Examination;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** Checks the latest draft, claim by claim. */
@Component("checkDraft")
public class CheckStep extends Step {
    private final ClaimChecker checker;

    CheckStep(ClaimChecker checker) {
        super("check");
        this.checker = checker;
    }

    @Override
    Result run(Inquiry inquiry, Budget budget) {
        Draft draft = inquiry.draft();
        Examination examination = checker.examine(
                new CheckRequest(draft.text(), draft.passages(), inquiry.question()), Priority.ANSWER, budget);
        return result(
                inquiry.replacing(draft.checked(examination)),
                "by",
                examination.judge(),
                "verdict",
                checker.summarize(examination).verdict().name(),
                "claims",
                examination.claims().size(),
                "failed",
                examination.failed().size());
    }
}
