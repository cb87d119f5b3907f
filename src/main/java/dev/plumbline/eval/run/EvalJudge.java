package dev.plumbline.eval.run;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** The claim checker that a run is scored by: the judge's LLM if there is one, and otherwise the gate's own. */
@Component
public class EvalJudge {
    private final ClaimChecker checker;
    private final LlmJudge llmJudge;
    private final Llm llm;

    EvalJudge(ClaimChecker checker, LlmJudge llmJudge, Llm llm) {
        this.checker = checker;
        this.llmJudge = llmJudge;
        this.llm = llm;
    }

    public boolean byLlm() {
        return llm.has(Role.JUDGE);
    }

    public JudgedAnswer examine(CheckRequest request, Budget budget) {
        return RateLimitRetry.with(() -> byLlm()
                ? llmJudge.examine(request, Role.JUDGE, budget)
                : checker.examine(request, Priority.JUDGE, budget));
    }

    public Check summarize(JudgedAnswer judgedAnswer) {
        return checker.summarize(judgedAnswer);
    }
}
