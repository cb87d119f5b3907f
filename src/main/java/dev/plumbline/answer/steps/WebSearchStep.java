package dev.plumbline.answer.steps;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import dev.plumbline.websearch.WebSearch;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives a question that the documents declined one more pass, on web results. If that fails, the decline stands. */
@Component("web-search")
public class WebSearchStep extends Step {
    /** A message of up to this many words is taken to need the question before it. */
    private static final int SHORT = 5;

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
    public boolean mayAnswer(Inquiry inquiry) {
        return web.isEnabled()
                && inquiry.stage() instanceof Stage.Unanswered
                && inquiry.scope().tags().isEmpty();
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        // Only the user's own words leave, since a rewrite may hold words of the documents.
        String question = inquiry.question().text();
        String query = inquiry.question().after(Words.count(question) <= SHORT ? 1 : 0);
        List<Passage> passages;
        try {
            passages = web.search(query);
        } catch (Problem failure) {
            Cancellation.check();
            return new Result(
                    inquiry,
                    new StepDetail.WebSearched(
                            query,
                            null,
                            inquiry.terms()
                                    .request()
                                    .sender()
                                    .principal()
                                    .told(failure)
                                    .detail()));
        }
        if (passages.isEmpty()) {
            return new Result(inquiry, new StepDetail.WebSearched(query, 0, null));
        }
        List<Hit> hits = retriever.rank(query, passages, settings.passages());
        return new Result(
                inquiry.with(inquiry.search()
                                .onWeb(inquiry.at(Stage.Unanswered.class).status()))
                        .now(new Stage.Found(
                                List.of(new Query.Ranking(Query.of(Query.Kind.QUESTION, question), hits)))),
                new StepDetail.WebSearched(query, hits.size(), null));
    }
}
