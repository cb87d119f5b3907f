package dev.plumbline.app;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.llm.LlmGrader;
import dev.plumbline.answer.llm.LlmPlanner;
import dev.plumbline.answer.llm.LlmWriter;
import dev.plumbline.answer.quote.LineChooser;
import dev.plumbline.answer.quote.Quoter;
import dev.plumbline.answer.quote.SectionChooser;
import dev.plumbline.answer.steps.LocalGrader;
import dev.plumbline.answer.steps.LocalPlanner;
import dev.plumbline.check.local.SentenceKinds;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Fallback;

/** Chooses the loop's replaceable steps. Any other bean of the same type takes a step's place. */
@Configuration(proxyBeanMethods = false)
class AnswerParts {
    @Bean
    @Fallback
    QueryPlanner queryPlanner(Llm llm, Vocabularies vocabularies, Answerer answerer) {
        return llm.isChosenFor(Role.REWRITER)
                ? new LlmPlanner(llm)
                : new LocalPlanner(vocabularies, answerer, !llm.isBarredFrom(Role.REWRITER));
    }

    @Bean
    @Fallback
    Grader grader(Llm llm) {
        return llm.isChosenFor(Role.GRADER)
                ? new LlmGrader(llm, new LocalGrader(false))
                : new LocalGrader(llm.has(Role.WRITER));
    }

    @Bean
    @Fallback
    Answerer answerer(
            Llm llm, SectionChooser chooser, LineChooser lines, SentenceKinds kinds, AnswerSettings settings) {
        return llm.has(Role.WRITER) ? new LlmWriter(llm, settings) : new Quoter(chooser, lines, kinds, settings);
    }
}
