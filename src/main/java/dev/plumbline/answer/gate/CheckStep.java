package dev.plumbline.answer.gate;

import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Screens the draft, and says whether it must wait for the judge. What is cleared before the first doubt does not wait. */
@Component("check")
public class CheckStep extends Step {
    private final ClaimChecker checker;
    private final DraftRelevance relevance;
    private final Streamer streamer;

    CheckStep(ClaimChecker checker, DraftRelevance relevance, Streamer streamer) {
        super("check");
        this.streamer = streamer;
        this.checker = checker;
        this.relevance = relevance;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Attempt.Written written = inquiry.at(Stage.Drafted.class).written();
        Judgement screened = checker.screen(inquiry.question(), written.draft(), Priority.ANSWER);
        Optional<String> doubt = doubt(inquiry, written, screened);
        if (screened.isInDoubt() && inquiry.repairs() == 0 && written instanceof Attempt.Worded) {
            streamer.send(inquiry, screened, written.draft());
        }
        return new Result(
                inquiry.noting(screened)
                        .now(doubt.isPresent() ? new Stage.InDoubt(written) : new Stage.Checked(written, screened)),
                new StepDetail.Checked(
                        screened.judge(),
                        screened.verdicts().size(),
                        screened.count(Support.SUPPORTED::equals),
                        doubt.orElse(null)));
    }

    private Optional<String> doubt(Inquiry inquiry, Attempt.Written written, Judgement screened) {
        if (screened.isInDoubt()) {
            return Optional.of("a claim is in doubt");
        }
        if (inquiry.repairs() > 0) {
            return Optional.of("the judge reads every repair");
        }
        boolean mayMiss = checker.hasLlmJudge()
                && written instanceof Attempt.Worded
                && (!written.unanswered().isEmpty() || !relevance.seemsToAnswer(inquiry.question(), screened));
        return mayMiss ? Optional.of("it may not answer the question") : Optional.empty();
    }
}
