package dev.plumbline.eval.run;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.llm.LlmJudges;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** The claim checker that a run is scored by: the judge's LLM if there is one, and otherwise the gate's own. */
@Component
public class EvalJudge {
    private final ClaimChecker checker;
    private final boolean byLlm;

    EvalJudge(ClaimChecker checker, LlmJudges judges) {
        this.checker = judges.forAudit().map(checker::with).orElse(checker);
        this.byLlm = judges.forAudit().isPresent();
    }

    boolean byLlm() {
        return byLlm;
    }

    public Judgement judge(CheckRequest request, Budget budget) {
        return RateLimitRetry.with(() -> checker.judge(request, budget));
    }

    public Check summarize(Judgement judgement) {
        return checker.summarize(judgement);
    }
}
