package dev.plumbline.answer.steps;

import dev.plumbline.answer.Grader;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.List;

/** Passes every hit that may help, since the answerer can still decline. A list of links passes only as the best hit. */
public final class LocalGrader implements Grader {
    private static final int SHORTEST_LINK_LIST = 4;

    @Override
    public Grades grade(Question question, List<Hit> hits, Budget budget) {
        return new Grades(
                hits.get(0).relevance() == null ? "similarity" : "reranker",
                hits.stream()
                        .filter(hit -> hit.equals(hits.get(0))
                                || !isLinkList(hit.passage().text()))
                        .toList(),
                List.of(),
                null);
    }

    private static boolean isLinkList(String text) {
        long links = Markup.LINK.matcher(text).results().count();
        return links >= SHORTEST_LINK_LIST
                && Words.of(Markup.LINK.matcher(text).replaceAll("")).size() < links;
    }
}
