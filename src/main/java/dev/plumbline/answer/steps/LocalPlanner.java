package dev.plumbline.answer.steps;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Budget;
import java.util.List;

/** Takes the queries that came with the decline. With none, it corrects the spelling, unless an LLM has already read the question. */
public record LocalPlanner(Vocabularies vocabularies, Answerer answerer, boolean takesProposals)
        implements QueryPlanner {

    @Override
    public Rewrite next(Inquiry inquiry, List<Query> proposals, Budget budget) {
        List<Query> taken = proposals.stream()
                .filter(query -> takesProposals || query.kind() == Query.Kind.DOCUMENT)
                .toList();
        if (!taken.isEmpty()
                || (takesProposals
                        && answerer.isLlm()
                        && !inquiry.search().read().isEmpty())) {
            return new Rewrite(taken, answerer.isLlm() ? "the LLM that declined" : "the answerer");
        }
        String spelt =
                vocabularies.of(inquiry.scope()).correct(inquiry.question().text());
        return new Rewrite(
                inquiry.search().passes().get(0).stream()
                        .filter(query -> query.kind() == Query.Kind.QUESTION && !spelt.equals(query.text()))
                        .map(query -> new Query(query.kind(), spelt, query.turns()))
                        .toList(),
                "spelling");
    }
}
