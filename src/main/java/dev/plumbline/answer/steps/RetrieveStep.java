package dev.plumbline.answer.steps;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.llm.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** Searches with the current query. */
@Component("retrieve")
public class RetrieveStep extends Step {
    private final Retriever retriever;
    private final AnswerSettings settings;

    RetrieveStep(Retriever retriever, AnswerSettings settings) {
        super("retrieve");
        this.retriever = retriever;
        this.settings = settings;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        String query = inquiry.search().query();
        List<Hit> hits = retriever.search(query, inquiry.scope(), settings.passages());
        return new Result(inquiry.with(inquiry.search().found(hits)), new StepDetail.Retrieved(query, hits.size()));
    }
}
