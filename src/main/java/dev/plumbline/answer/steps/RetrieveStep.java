package dev.plumbline.answer.steps;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Sections;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Runs one query. The route splits a pass into its queries, and gathers what each found. */
@Component("retrieve")
public class RetrieveStep extends Step {
    private static final int SPARE = 4;

    private final Retriever retriever;
    private final Sections sections;
    private final AnswerSettings settings;

    RetrieveStep(Retriever retriever, Sections sections, AnswerSettings settings) {
        super("retrieve");
        this.retriever = retriever;
        this.sections = sections;
        this.settings = settings;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Query query = inquiry.at(Stage.Searching.class).queries().get(0);
        boolean isDocument = query.kind() == Query.Kind.DOCUMENT;
        List<Hit> hits = isDocument ? sections.ofDocument(query.text(), inquiry.scope()) : search(query, inquiry);
        return new Result(
                inquiry.now(new Stage.Found(List.of(new Query.Ranking(query, hits)))),
                new StepDetail.Retrieved(
                        query.text(),
                        hits.size(),
                        query.turns() == 0 ? null : query.turns(),
                        isDocument ? true : null));
    }

    /** Hits in one section are merged, so more are fetched than are kept. */
    private List<Hit> search(Query query, Inquiry inquiry) {
        String words = new Question(query.text(), inquiry.question().earlier()).after(query.turns());
        List<Hit> hits = sections.around(retriever.searchAllEditions(
                words.substring(Math.max(0, words.length() - Question.LONGEST)),
                inquiry.scope(),
                settings.passages() + SPARE));
        return Stream.concat(
                        hits.stream().filter(hit -> !hit.isReplaced()).limit(settings.passages()),
                        hits.stream().filter(Hit::isReplaced))
                .toList();
    }
}
