package dev.plumbline.eval.run;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.llm.ClaimJudges;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** The claim checker that a run is scored by: the judge's LLM if there is one, and otherwise the gate's own. */
@Component
public class EvalJudge {
    private final ClaimChecker checker;
    private final boolean byLlm;

    EvalJudge(ClaimChecker checker, ClaimJudges judges) {
        this.checker = judges.llmForAudit().map(checker::with).orElse(checker);
        this.byLlm = judges.llmForAudit().isPresent();
    }

    boolean byLlm() {
        return byLlm;
    }

    public JudgedAnswer judge(CheckRequest request, Budget budget) {
        return RateLimitRetry.with(() -> checker.judge(request, Priority.JUDGE, budget));
    }

    public Check summarize(JudgedAnswer judgedAnswer) {
        return checker.summarize(judgedAnswer);
    }
}
