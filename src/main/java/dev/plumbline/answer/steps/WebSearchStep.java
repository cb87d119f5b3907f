package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.websearch.WebSearch;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives a question that the documents declined one more pass, on web results. If that fails, the decline stands. */
@Component("web-search")
public class WebSearchStep extends Step {
    private final WebSearch web;
    private final Retriever retriever;
    private final AnswerSettings settings;

    WebSearchStep(WebSearch web, Retriever retriever, AnswerSettings settings) {
        super("web-search");
        this.web = web;
        this.retriever = retriever;
        this.settings = settings;
    }

    /** A caller who filters by tags has asked for those documents and nothing else. */
    public boolean isDue(Inquiry inquiry) {
        Outcome outcome = inquiry.outcome();
        return web.isEnabled()
                && outcome != null
                && inquiry.scope().tags().isEmpty()
                && inquiry.search().plan().kind() != Plan.Kind.SMALL_TALK
                && (outcome.status() == Status.NOT_FOUND || outcome.status() == Status.OFF_TOPIC);
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        String question = inquiry.search().queries().get(0); // a follow-up has its subject there
        List<Passage> passages;
        try {
            passages = web.search(question);
        } catch (Problem failure) {
            Cancellation.check();
            return new Result(inquiry, new StepDetail.WebSearched(question, null, failure.detail()));
        }
        if (passages.isEmpty()) {
            return new Result(inquiry, new StepDetail.WebSearched(question, 0, null));
        }
        List<Hit> hits = retriever.rank(question, passages, settings.passages());
        return new Result(
                inquiry.reopened(inquiry.search()
                        .onWeb(question, hits, requireNonNull(inquiry.outcome()).status())),
                new StepDetail.WebSearched(question, hits.size(), null));
    }
}
