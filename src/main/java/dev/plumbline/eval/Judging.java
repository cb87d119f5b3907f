package dev.plumbline.eval;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Examination;
import dev.plumbline.check.LlmJudge;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import org.springframework.stereotype.Component;

/** The claim checker that a run is scored by: the judge's LLM if there is one, and otherwise the gate's own. */
@Component
class Judging {
    private final ClaimChecker checker;
    private final LlmJudge llmJudge;
    private final Llm llm;

    Judging(ClaimChecker checker, LlmJudge llmJudge, Llm llm) {
        this.checker = checker;
        this.llmJudge = llmJudge;
        this.llm = llm;
    }

    boolean byLlm() {
        return llm.has(Role.JUDGE);
    }

    Examination examine(CheckRequest request, Budget budget) {
        return Patience.with(() -> byLlm()
                ? llmJudge.examine(request, Role.JUDGE, budget)
                : checker.examine(request, Priority.JUDGE, budget));
    }

    Check summarize(Examination examination) {
        return checker.summarize(examination);
    }
}
