package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Json;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** Declines an answer that is less likely to resolve the question than the operator asks. */
@Component("doubt")
public class DoubtStep extends Step {
    private final AnswerSettings settings;

    DoubtStep(AnswerSettings settings) {
        super("doubt");
        this.settings = settings;
    }

    public boolean isDue(Inquiry inquiry) {
        Double confidence = inquiry.confidence();
        return confidence != null && confidence < settings.minConfidence();
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        return new Result(
                inquiry.reopened(inquiry.search()),
                new StepDetail.Doubted(Json.round(requireNonNull(inquiry.confidence())), settings.minConfidence()));
    }
}
