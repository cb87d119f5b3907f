package dev.plumbline.answer.gate;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.text.english.questions.Languages;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The gate's decision on a checked draft: deliver what is supported, withhold it, or search again. */
@Component("gate")
public class GateStep extends Step {
    private final ClaimChecker checker;
    private final AnswerRelevance relevance;
    private final AnswerSettings settings;

    GateStep(ClaimChecker checker, AnswerRelevance relevance, AnswerSettings settings) {
        super("gate");
        this.checker = checker;
        this.relevance = relevance;
        this.settings = settings;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        JudgedAnswer judgedAnswer = requireNonNull(inquiry.draft().judgedAnswer());
        Edit edit = Edit.of(judgedAnswer, inquiry.draft().passages(), inquiry.question());
        boolean wasCut = !edit.removed().isEmpty();
        if (edit.claims().isEmpty()) {
            return wasCut
                    ? withhold(inquiry, edit, "no claim is supported")
                    : searchAgain(inquiry, "the draft asserts nothing");
        }
        Optional<String> harm = UnsafeRemovals.harm(judgedAnswer);
        if (harm.isPresent()) {
            return withhold(inquiry, edit, harm.get());
        }
        // The local models cannot tell what an answer in another language is about.
        Double judged = wasCut && !Languages.isForeign(edit.text())
                ? null
                : judgedAnswer.answersQuestion() != null
                        ? judgedAnswer.answersQuestion()
                        : inquiry.search().chosen().stream()
                                .map(quote -> quote.estimate().score())
                                .max(Double::compare)
                                .orElse(null);
        String question = inquiry.search().resolvedQuestion();
        double score = judged != null ? judged : relevance.score(question, edit.text(), edit.cited(), Priority.ANSWER);
        if (judged == null && !wasCut && score < settings.minRelevance()) {
            // A terse answer, such as a command, is unlike its question. The passage that it comes from is not.
            score = Math.max(
                    score,
                    edit.cited().stream()
                            .mapToDouble(passage ->
                                    relevance.score(question, passage.text(), List.of(passage), Priority.ANSWER))
                            .max()
                            .orElse(0));
        }
        if (score < settings.minRelevance()) {
            return wasCut
                    ? withhold(inquiry, edit, "what is supported does not answer the question")
                    : searchAgain(inquiry, "the draft is supported, but does not resolve the question");
        }
        Check check = checker.summarize(edit.claims(), edit.titles(), judgedAnswer.judge());
        return new Result(
                inquiry.ending(new Outcome(
                        Status.ANSWERED,
                        edit.text(),
                        edit.cited(),
                        check,
                        edit.removed(),
                        score,
                        judgedAnswer.unanswered())),
                new StepDetail.Gated("deliver", edit.removed().size(), Json.round(score), null));
    }

    private static Result withhold(Inquiry inquiry, Edit edit, String why) {
        return new Result(
                inquiry.ending(Outcome.declined(Status.WITHHELD, edit.removed())),
                new StepDetail.Gated("withhold", null, null, why));
    }

    private static Result searchAgain(Inquiry inquiry, String why) {
        return new Result(inquiry.droppingDraft(), new StepDetail.Gated("search again", null, null, why));
    }
}
