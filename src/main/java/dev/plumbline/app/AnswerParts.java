package dev.plumbline.app;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Writer;
import dev.plumbline.answer.llm.LlmGrader;
import dev.plumbline.answer.llm.LlmPlanner;
import dev.plumbline.answer.llm.LlmWriter;
import dev.plumbline.answer.quote.Excerpts;
import dev.plumbline.answer.quote.LocalPlanner;
import dev.plumbline.answer.quote.Overviews;
import dev.plumbline.answer.quote.QuoteGrader;
import dev.plumbline.answer.quote.Quoter;
import dev.plumbline.answer.quote.RelevanceGrader;
import dev.plumbline.answer.quote.Skimmer;
import dev.plumbline.check.ClaimExtractor;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.calibration.Calibration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Chooses the loop's replaceable steps. Any other bean of the same type takes a step's place. */
@Configuration(proxyBeanMethods = false)
class AnswerParts {
    @Bean
    @Fallback
    QueryPlanner queryPlanner(Llm llm, Vocabularies vocabularies) {
        LocalPlanner local = new LocalPlanner(vocabularies);
        return llm.has(Role.REWRITER) ? new LlmPlanner(llm, local, llm.isChosenFor(Role.REWRITER)) : local;
    }

    /** An LLM that was not given the role by name takes it only while the reranker is missing. */
    @Bean
    @Fallback
    Grader grader(
            Llm llm,
            LocalModels models,
            Calibration calibration,
            Skimmer skimmer,
            Excerpts excerpts,
            Overviews overviews,
            Vocabularies vocabularies,
            AnswerSettings settings) {
        Grader local = llm.has(Role.WRITER)
                ? new RelevanceGrader(calibration)
                : new QuoteGrader(models, calibration, skimmer, excerpts, overviews, vocabularies, settings);
        Grader byLlm = new LlmGrader(llm, local);
        return (inquiry, budget) -> (llm.isChosenFor(Role.GRADER)
                                || (llm.has(Role.GRADER) && models.reranker().isEmpty())
                        ? byLlm
                        : local)
                .grade(inquiry, budget);
    }

    @Bean
    @Fallback
    Writer writer(Llm llm, ClaimExtractor claims, Skimmer skimmer, Excerpts excerpts, AnswerSettings settings) {
        return llm.has(Role.WRITER) ? new LlmWriter(llm, claims, settings) : new Quoter(skimmer, excerpts, settings);
    }
}
