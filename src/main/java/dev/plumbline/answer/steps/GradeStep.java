package dev.plumbline.answer.steps;

import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Json;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.text.english.questions.Languages;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Decides which hits are evidence, or that the question is far from every document. */
@Component("grade")
public class GradeStep extends Step {

    private final Llm llm;
    private final Grader grader;
    private final OffTopic offTopic;
    private final Vocabularies vocabularies;

    GradeStep(Grader grader, OffTopic offTopic, Vocabularies vocabularies, Llm llm) {
        super("grade");
        this.llm = llm;
        this.grader = grader;
        this.offTopic = offTopic;
        this.vocabularies = vocabularies;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        Vocabulary vocabulary = vocabularies.of(inquiry.scope());
        if (search.hits().isEmpty()) {
            return new Result(
                    inquiry.declining(Status.NOT_FOUND),
                    new StepDetail.Graded(
                            null,
                            null,
                            vocabulary.passages() == 0
                                    ? "there is no document to search"
                                    : "no document has the code that was asked for",
                            List.of()));
        }
        // Only the user's own words can be off topic.
        if (search.isOnQuestion() && offTopic.isPlain(search, vocabulary)) {
            boolean misspelt = inquiry.canRewrite()
                    && !vocabulary.correct(search.resolvedQuestion()).equals(search.resolvedQuestion());
            boolean translatable =
                    inquiry.canRewrite() && llm.has(Role.REWRITER) && Languages.isForeign(inquiry.question());
            return new Result(
                    misspelt || translatable ? inquiry : inquiry.declining(Status.OFF_TOPIC),
                    new StepDetail.Graded(
                            null, null, "the question is far from every document", describe(search.hits(), List.of())));
        }
        Grades grades = grader.grade(inquiry, budget);
        List<Search.Graded> passed = grades.passed(search.hits());
        return new Result(
                inquiry.with(search.graded(
                                grades.quotes().isEmpty() ? WriterEvidence.of(passed, search) : passed, grades.quotes())
                        .proposing(grades.proposal())),
                new StepDetail.Graded(
                        grades.grader(), passed.size(), grades.note(), describe(search.hits(), grades.marks())));
    }

    private static List<StepDetail.Mark> describe(List<Hit> hits, List<Double> marks) {
        return IntStream.range(0, hits.size())
                .mapToObj(i -> {
                    Hit hit = hits.get(i);
                    Double relevance = hit.relevance();
                    return new StepDetail.Mark(
                            hit.passage().source(),
                            hit.passage().title(),
                            Json.round(hit.similarity()),
                            relevance == null ? null : Json.round(relevance),
                            marks.isEmpty() ? null : Json.round(marks.get(i)),
                            !marks.isEmpty() && marks.get(i) >= 0);
                })
                .toList();
    }
}
