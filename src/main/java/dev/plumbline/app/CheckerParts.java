package dev.plumbline.app;

import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.ClaimExtractor;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.check.llm.ClaimJudges;
import java.util.function.Supplier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;
import org.springframework.util.function.SingletonSupplier;

/** Chooses the checker's replaceable parts, once. Any other bean of the same type takes a part's place. */
@Configuration(proxyBeanMethods = false)
class CheckerParts {
    @Bean
    @Fallback
    ClaimExtractor claimExtractor() {
        return ClaimSplitter::split;
    }

    /** Chosen at the first check, since the choice depends on which models could be loaded. */
    @Bean
    @Fallback
    ClaimJudge claimJudge(ClaimJudges judges, CheckSettings settings) {
        Supplier<ClaimJudge> chosen = SingletonSupplier.of(() -> judges.forGate(settings));
        return (claims, request, priority, budget) -> chosen.get().judge(claims, request, priority, budget);
    }
}
