package dev.plumbline.check;

import dev.plumbline.base.Problem;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.check.local.LocalJudge;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Checks answers, with the local models or an LLM as the settings say. */
@Component("claimChecker")
public class ClaimChecker {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final LocalJudge local;
    private final LlmJudge llmJudge;
    private final Llm llm;
    private final LocalModels models;
    private final CheckSettings settings;

    public ClaimChecker(LocalJudge local, LlmJudge llmJudge, Llm llm, LocalModels models, CheckSettings settings) {
        this.local = local;
        this.llmJudge = llmJudge;
        this.llm = llm;
        this.models = models;
        this.settings = settings;
        if (settings.secondOpinion() && !llm.has(Role.CHECKER)) {
            throw Problem.setup(
                    "plumbline.check.second-opinion needs an LLM. Choose one with --llm, or remove the setting.");
        }
    }

    /** The same checker with another threshold, to try that out. */
    public ClaimChecker at(double maxRisk) {
        CheckSettings other = new CheckSettings(settings.passAt(), maxRisk, settings.secondOpinion(), settings.doubt());
        return new ClaimChecker(new LocalJudge(models, other), llmJudge, llm, models, other);
    }

    public Check check(CheckRequest request, Priority priority) {
        return summarize(examine(request, priority, Budget.of(TIMEOUT)));
    }

    /** Checks as the gate does. An LLM's outage is thrown, since it says nothing about the answer. */
    public JudgedAnswer examine(CheckRequest request, Priority priority, Budget budget) {
        if ((llm.isChosenFor(Role.CHECKER) && !settings.secondOpinion())
                || (llm.has(Role.CHECKER) && models.entailment().isEmpty())) {
            return llmJudge.examine(request, Role.CHECKER, budget);
        }
        JudgedAnswer first = new JudgedAnswer(request.answer(), local.judge(request, priority), local.name(), null);
        return settings.secondOpinion() ? withSecondOpinion(first, request, budget) : first;
    }

    /** Where the LLM gives no verdict, or cannot be asked, the local one stands. */
    private JudgedAnswer withSecondOpinion(JudgedAnswer first, CheckRequest request, Budget budget) {
        List<Claim> doubtful = first.claims().stream()
                .filter(judged -> isDoubtful(judged.verdict()))
                .map(JudgedClaim::claim)
                .toList();
        if (doubtful.isEmpty()) {
            return first;
        }
        Map<Claim, JudgedClaim> second = new HashMap<>();
        try {
            llmJudge.examine(doubtful, request, Role.CHECKER, budget).claims().stream()
                    .filter(judged -> judged.verdict().support() != Support.UNCHECKED)
                    .forEach(judged -> second.put(judged.claim(), judged));
        } catch (Problem failure) {
            LoggerFactory.getLogger(ClaimChecker.class).warn("No second opinion: {}", failure.detail());
        }
        return second.isEmpty()
                ? first
                : new JudgedAnswer(
                        first.answer(),
                        first.claims().stream()
                                .map(judged -> second.getOrDefault(judged.claim(), judged))
                                .toList(),
                        first.judge() + " + " + llm.name(Role.CHECKER),
                        null);
    }

    private boolean isDoubtful(ClaimVerdict verdict) {
        Double risk = verdict.risk();
        return risk == null || (risk > 0 && risk < 1 && Math.abs(risk - settings.maxRisk()) <= settings.doubt());
    }

    public Check summarize(JudgedAnswer judgedAnswer) {
        return summarize(judgedAnswer.checked(), judgedAnswer.judge());
    }

    public Check summarize(List<CheckedClaim> claims, String judge) {
        return Check.of(claims, judge, settings.passAt());
    }
}
