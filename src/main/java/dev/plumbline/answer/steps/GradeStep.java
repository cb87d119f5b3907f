package dev.plumbline.answer.steps;

import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.llm.LlmGrader;
import dev.plumbline.answer.quote.LocalGrader;
import dev.plumbline.base.Json;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.LocalModels;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Decides which hits are evidence, or that the question is far from every document. */
@Component("grade")
public class GradeStep extends Step {
    private static final double FAR_RELEVANCE = -10;
    private static final double FAR_SIMILARITY = 0.25;
    private static final double FAR_SIMILARITY_ALONE = 0.18;
    private static final double CHANCE_PER_DECADE = 0.06;

    private final LocalGrader local;
    private final LlmGrader llmGrader;
    private final Llm llm;
    private final LocalModels models;
    private final Vocabularies vocabularies;

    GradeStep(LocalGrader local, LlmGrader llmGrader, Llm llm, LocalModels models, Vocabularies vocabularies) {
        super("grade");
        this.local = local;
        this.llmGrader = llmGrader;
        this.llm = llm;
        this.models = models;
        this.vocabularies = vocabularies;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        if (search.hits().isEmpty()) {
            return result(
                    inquiry.declining(Status.NOT_FOUND),
                    "note",
                    "there is no document to search",
                    "passages",
                    List.of());
        }
        Vocabulary vocabulary = vocabularies.of(inquiry.scope());
        // Only the user's own words can be off topic, and not before their spelling has had its chance.
        if (search.isOnQuestion() && search.hits().stream().allMatch(hit -> isFar(hit, vocabulary))) {
            boolean misspelt = inquiry.canRewrite()
                    && !vocabulary.correct(search.resolvedQuestion()).equals(search.resolvedQuestion());
            return result(
                    misspelt ? inquiry : inquiry.declining(Status.OFF_TOPIC),
                    "note",
                    "the question is far from every document",
                    "passages",
                    describe(search.hits(), List.of()));
        }
        boolean byLlm = llm.isChosenFor(Role.GRADER)
                || (llm.has(Role.GRADER) && models.reranker().isEmpty());
        Grades grades = byLlm ? llmGrader.grade(inquiry, budget).orElse(null) : null;
        String note =
                byLlm && grades == null ? "the LLM's reply was unusable, so the passages were graded locally" : null;
        if (grades == null) {
            grades = local.grade(search, inquiry.scope(), llm.has(Role.WRITER));
        }
        List<Double> marks = grades.marks();
        List<Search.Graded> passed = grades.passed(search.hits());
        return result(
                inquiry.with(search.graded(passed).proposing(grades.proposal())),
                "by",
                grades.grader(),
                "passed",
                passed.size(),
                "note",
                note,
                "passages",
                describe(search.hits(), marks));
    }

    /** The more passages there are, the nearer one of them comes to any question by chance. */
    private static boolean isFar(Hit hit, Vocabulary vocabulary) {
        Double relevance = hit.relevance();
        double similarity =
                hit.similarity() - CHANCE_PER_DECADE * Math.log10(Math.max(1, vocabulary.passages() / 100.0));
        return relevance == null
                ? similarity < FAR_SIMILARITY_ALONE
                : relevance < FAR_RELEVANCE && similarity < FAR_SIMILARITY;
    }

    private static List<Map<String, Object>> describe(List<Hit> hits, List<Double> marks) {
        return IntStream.range(0, hits.size())
                .mapToObj(i -> {
                    Hit hit = hits.get(i);
                    Double relevance = hit.relevance();
                    return Json.object(
                            "source",
                            hit.passage().source(),
                            "title",
                            hit.passage().title(),
                            "similarity",
                            Json.round(hit.similarity()),
                            "relevance",
                            relevance == null ? null : Json.round(relevance),
                            "grade",
                            marks.isEmpty() ? null : Json.round(marks.get(i)),
                            "passed",
                            !marks.isEmpty() && marks.get(i) >= 0);
                })
                .toList();
    }
}
