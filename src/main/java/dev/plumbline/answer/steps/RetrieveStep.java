package dev.plumbline.answer.steps;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Sections;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.english.questions.Plan;
import java.util.List;
import org.springframework.stereotype.Component;

/** Searches for one probe. The route splits a pass into its probes, and gathers what each found. */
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
        Search search = inquiry.search();
        String query = search.pass().probes().get(0);
        // Hits in one section are merged, so more are fetched than are kept.
        List<Hit> chunks =
                retriever.search(query, search.pass().widening(), inquiry.scope(), settings.passages() + SPARE);
        List<Hit> overview = switch (search.isOnQuestion() ? search.plan().kind() : Plan.Kind.LOOKUP) {
            case OVERVIEW -> sections.overview(query, chunks);
            case LIST -> sections.subsections(query, chunks);
            default -> List.of();
        };
        List<Hit> hits = overview.isEmpty()
                ? sections.around(chunks, Plan.wantsAList(search.resolvedQuestion())).stream()
                        .limit(settings.passages())
                        .toList()
                : overview;
        return new Result(
                inquiry.with(search.probing(List.of(query), List.of(hits))),
                new StepDetail.Retrieved(query, hits.size()));
    }
}
