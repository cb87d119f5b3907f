package dev.plumbline.check;

import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Checks answers, with the local models or an LLM as the settings say. */
@Component("claimChecker")
public class ClaimChecker {
    private static final Duration CALLER_PATIENCE = Duration.ofMinutes(2);

    private final LocalJudge local;
    private final LlmJudge llmJudge;
    private final Llm llm;
    private final LocalModels models;
    private final CheckSettings settings;

    ClaimChecker(LocalJudge local, LlmJudge llmJudge, Llm llm, LocalModels models, CheckSettings settings) {
        this.local = local;
        this.llmJudge = llmJudge;
        this.llm = llm;
        this.models = models;
        this.settings = settings;
    }

    public Check check(CheckRequest request) {
        return summarize(examine(request, Priority.ANSWER, Budget.of(CALLER_PATIENCE)));
    }

    /** Checks as the gate does. An LLM's outage is thrown, since it says nothing about the answer. */
    public Examination examine(CheckRequest request, Priority priority, Budget budget) {
        if (llm.isChosenFor(Role.CHECKER)
                || (llm.has(Role.CHECKER) && models.entailment().isEmpty())) {
            return llmJudge.examine(request, Role.CHECKER, budget);
        }
        List<Claim> claims = ClaimSplitter.split(request.answer());
        return new Examination(request.answer(), claims, local.judge(claims, request, priority), local.name(), null);
    }

    public Check summarize(Examination examination) {
        return summarize(examination.checked(), examination.judge());
    }

    public Check summarize(List<CheckedClaim> claims, String judge) {
        return Check.of(claims, judge, settings.passAt());
    }
}
