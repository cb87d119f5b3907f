package dev.plumbline.answer.steps;

import dev.plumbline.answer.Grader;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.List;

/**
 * Passes the hits that may help, since the answerer can still decline. A list of links passes only as the best hit.
 *
 * @param isSparing for an LLM, which is paid by the word: few hits pass when the best is clearly right, and more when it is not
 */
public record LocalGrader(boolean isSparing) implements Grader {
    private static final int SHORTEST_LINK_LIST = 4;

    /** Times the square of the best score, this is the least that passes. It was chosen on training rows. */
    private static final double LEAST_SHARE = 0.6;

    @Override
    public Grades grade(Question question, List<Hit> hits, Budget budget) {
        double best = hits.stream().mapToDouble(Hit::score).max().orElseThrow();
        return new Grades(
                hits.stream().allMatch(hit -> hit.relevance() == null) ? "similarity" : "reranker",
                hits.stream()
                        .filter(hit -> !isSparing
                                || hit.score() >= LEAST_SHARE * best * best
                                || !(hit.standing() instanceof Hit.Standing.Current))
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
