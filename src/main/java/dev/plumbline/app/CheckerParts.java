package dev.plumbline.app;

import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.ClaimExtractor;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.check.llm.ClaimJudges;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Chooses the checker's replaceable parts. Any other bean of the same type takes a part's place. */
@Configuration(proxyBeanMethods = false)
class CheckerParts {
    @Bean
    @Fallback
    ClaimExtractor claimExtractor() {
        return ClaimSplitter::split;
    }

    /** Chosen at each check, since the choice depends on which models are loaded. */
    @Bean
    @Fallback
    ClaimJudge claimJudge(ClaimJudges judges, CheckSettings settings) {
        return (claims, request, priority, budget) -> judges.forGate(settings).judge(claims, request, priority, budget);
    }
}
