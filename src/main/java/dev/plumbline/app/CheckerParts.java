package dev.plumbline.app;

import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Judge;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Screen;
import dev.plumbline.check.Verdict;
import dev.plumbline.check.llm.LlmJudges;
import dev.plumbline.check.local.LocalJudge;
import dev.plumbline.check.local.LocalParts;
import dev.plumbline.check.local.LocalScreen;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.ModelNeeds;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Chooses the checker's replaceable parts. Any other bean of the same type takes a part's place. */
@Configuration(proxyBeanMethods = false)
class CheckerParts {
    @Bean
    @Fallback
    Screen screen(LlmJudges llms, LocalParts local, CheckSettings settings) {
        return llms.readsEveryDraft()
                ? (question, draft, priority) -> Judgement.of(
                        draft,
                        "none",
                        claim -> Verdict.unchecked("the settings leave every claim to an LLM", Verdict.By.CODE))
                : new LocalScreen(local, settings, llms.forGate().isPresent());
    }

    @Bean
    @Fallback
    Judge claimJudge(LlmJudges llms, LocalParts local, CheckSettings settings) {
        return llms.forGate().map(Judge.class::cast).orElseGet(() -> new LocalJudge(local, settings.maxRisk()));
    }

    /** The reader serves only where no LLM writes or judges. */
    @Bean
    ModelNeeds modelNeeds(Llm llm, LlmJudges llms) {
        return new ModelNeeds(!llm.has(Role.WRITER) || llms.forGate().isEmpty());
    }
}
