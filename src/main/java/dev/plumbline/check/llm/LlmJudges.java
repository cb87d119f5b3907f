package dev.plumbline.check.llm;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The LLMs that the settings make judges. */
@Component
public class LlmJudges {
    private final Optional<LlmJudge> forGate;
    private final Optional<LlmJudge> forAudit;
    private final boolean readsEveryDraft;

    LlmJudges(Llm llm, Prompts prompts, CheckSettings settings) {
        Function<Role, Optional<LlmJudge>> playing = role ->
                Optional.of(role).filter(llm::has).map(each -> new LlmJudge(llm, each, prompts.template("judge")));
        boolean isAskedFor = Boolean.TRUE.equals(settings.secondOpinion());
        this.forAudit = playing.apply(Role.JUDGE);
        this.forGate = llm.isChosenFor(Role.CHECKER)
                ? playing.apply(Role.CHECKER)
                : forAudit.or(() -> playing.apply(Role.CHECKER))
                        .filter(any -> requireNonNullElse(settings.secondOpinion(), !llm.isBarredFrom(Role.CHECKER)));
        this.readsEveryDraft = llm.isChosenFor(Role.CHECKER) && !isAskedFor;
        if (isAskedFor && forGate.isEmpty()) {
            throw Problem.setup(
                    "plumbline.check.second-opinion needs an LLM. Choose one with --llm, or remove the setting.");
        }
    }

    /** The one that is asked before an answer is delivered, and by a check. */
    public Optional<LlmJudge> forGate() {
        return forGate;
    }

    /** The one that judges behind the wire tap and in evaluations. */
    public Optional<LlmJudge> forAudit() {
        return forAudit;
    }

    /** True when the gate's LLM takes the screen's place as well. */
    public boolean readsEveryDraft() {
        return readsEveryDraft;
    }
}
