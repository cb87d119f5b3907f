package dev.plumbline.answer.quote;

import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import java.util.List;

/** Passes every hit that may help. It grades for an LLM, which can still decline. */
public record RelevanceGrader(Calibration calibration) implements Grader {

    @Override
    public Grades grade(Inquiry inquiry, Budget budget) {
        List<Hit> hits = inquiry.search().hits();
        return new Grades(
                hits.get(0).relevance() == null ? "similarity" : "reranker",
                hits.stream()
                        .map(hit -> Math.max(
                                hit.isOfOverview() ? 0 : Double.NEGATIVE_INFINITY,
                                calibration
                                        .estimate(Decision.RELEVANT, hit.signals(), hit.passage())
                                        .margin()))
                        .toList(),
                null);
    }
}
