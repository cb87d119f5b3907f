package dev.plumbline.check.llm;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.local.LocalJudge;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.text.english.questions.Languages;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The judges that the settings give to the gate and to the audit. */
@Component
public class ClaimJudges {
    private final LocalModels models;
    private final Function<CheckSettings, ClaimJudge> local;
    private final Optional<LlmJudge> checker;
    private final Optional<LlmJudge> auditor;
    private final Optional<LlmJudge> second;
    private final boolean checkerIsChosen;

    ClaimJudges(
            LocalModels models,
            Embedder embedder,
            Calibration calibration,
            Llm llm,
            Prompts prompts,
            CheckSettings settings) {
        Function<Role, Optional<LlmJudge>> playing = role -> Optional.of(role)
                .filter(llm::has)
                .map(each -> new LlmJudge(llm, each, prompts.template("judge"), false));
        boolean isAskedFor = Boolean.TRUE.equals(settings.secondOpinion());
        this.local = chosen -> new LocalJudge(models, embedder, calibration, chosen);
        this.models = models;
        this.checker = playing.apply(Role.CHECKER);
        this.auditor = playing.apply(Role.JUDGE);
        this.checkerIsChosen = llm.isChosenFor(Role.CHECKER) && !isAskedFor;
        this.second = (llm.isChosenFor(Role.CHECKER) ? checker : auditor.or(() -> checker))
                .filter(any -> requireNonNullElse(settings.secondOpinion(), !llm.isBarredFrom(Role.CHECKER)))
                .map(LlmJudge::forSecondOpinion);
        if (isAskedFor && second.isEmpty()) {
            throw Problem.setup(
                    "plumbline.check.second-opinion needs an LLM. Choose one with --llm, or remove the setting.");
        }
    }

    /** This waits for the entailment model to load, since an LLM takes over if it cannot. */
    public ClaimJudge forGate(CheckSettings settings) {
        ClaimJudge usual = llmForGate()
                .map(ClaimJudge.class::cast)
                .or(() -> second.map(llm -> new SecondOpinion(local.apply(settings), llm)))
                .orElseGet(() -> local.apply(settings));
        Optional<LlmJudge> polyglot =
                llmForGate().or(() -> auditor.or(() -> checker).filter(any -> second.isPresent()));
        // The local models read only English.
        return (claims, request, priority, budget) -> polyglot.filter(llm -> Languages.isForeign(request.answer()))
                .map(ClaimJudge.class::cast)
                .orElse(usual)
                .judge(claims, request, priority, budget);
    }

    /** The LLM that replaces the local checker, if one does. */
    public Optional<LlmJudge> llmForGate() {
        return checker.filter(llm -> checkerIsChosen || models.entailment().isEmpty());
    }

    /** The LLM that judges answers behind the wire tap and in evaluations, if there is one. */
    public Optional<LlmJudge> llmForAudit() {
        return auditor;
    }
}
