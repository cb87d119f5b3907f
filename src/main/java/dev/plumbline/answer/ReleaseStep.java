package dev.plumbline.answer;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Examination;
import dev.plumbline.check.Relevance;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** The gate's decision on a checked draft: deliver what is supported, withhold it, or search again. */
@Component("release")
public class ReleaseStep extends Step {
    private final ClaimChecker checker;
    private final Relevance relevance;
    private final AnswerSettings settings;

    ReleaseStep(ClaimChecker checker, Relevance relevance, AnswerSettings settings) {
        super("gate");
        this.checker = checker;
        this.relevance = relevance;
        this.settings = settings;
    }

    @Override
    Result run(Inquiry inquiry, Budget budget) {
        Examination examination = requireNonNull(inquiry.draft().examination());
        Edit edit = Edit.of(examination, inquiry.draft().passages());
        boolean wasCut = !edit.removed().isEmpty();
        if (edit.claims().isEmpty()) {
            return wasCut
                    ? withhold(inquiry, edit, "no claim is supported")
                    : searchAgain(inquiry, "the draft asserts nothing");
        }
        Optional<String> harm = Cuts.harm(examination);
        if (harm.isPresent()) {
            return withhold(inquiry, edit, harm.get());
        }
        Double judged = wasCut
                ? null
                : examination.answersQuestion() != null
                        ? examination.answersQuestion()
                        : inquiry.search().quoteRelevance();
        double score = judged != null
                ? judged
                : relevance.score(inquiry.search().reading(), edit.text(), edit.cited(), Priority.ANSWER);
        if (score < settings.minRelevance()) {
            return wasCut
                    ? withhold(inquiry, edit, "what is supported does not answer the question")
                    : searchAgain(inquiry, "the draft is supported, but does not resolve the question");
        }
        Check check = checker.summarize(edit.claims(), examination.judge());
        return result(
                inquiry.ending(new Outcome(Status.ANSWERED, edit.text(), edit.cited(), check, edit.removed(), score)),
                "decision",
                "deliver",
                "removed",
                edit.removed().size(),
                "relevance",
                Json.round(score));
    }

    private static Result withhold(Inquiry inquiry, Edit edit, String why) {
        return result(
                inquiry.ending(Outcome.declined(Status.WITHHELD, edit.removed())), "decision", "withhold", "note", why);
    }

    private static Result searchAgain(Inquiry inquiry, String why) {
        return result(inquiry.droppingDraft(), "decision", "search again", "note", why);
    }
}
