package dev.plumbline.check;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.privacy.Masker;
import dev.plumbline.text.Question;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Checks drafts: the screen first, and the judge if anything is in doubt. */
@Component("claimChecker")
public class ClaimChecker {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    /** A judge that hangs must leave the time to screen the draft and deliver what is cleared: this, and a twentieth of all there is. */
    private static final Duration TO_DELIVER = Duration.ofSeconds(1);

    private final Screen screen;
    private final Judge judge;
    private final CheckSettings settings;
    private final Masker masker;

    ClaimChecker(Screen screen, Judge judge, CheckSettings settings, Masker masker) {
        this.masker = masker;
        this.screen = screen;
        this.judge = judge;
        this.settings = settings;
    }

    /** The same checker with another judge. */
    public ClaimChecker with(Judge other) {
        return new ClaimChecker(screen, other, settings, masker);
    }

    public boolean hasLlmJudge() {
        return judge.isLlm();
    }

    /** For a caller who is waiting. */
    public Check checkNow(CheckRequest request) {
        return inTime(() -> check(request, Priority.CHECK));
    }

    <T> T inTime(Supplier<T> work) {
        return Cancellation.until(
                Instant.now().plus(settings.deadline()),
                "The check ran out of time. Send less at once, or raise plumbline.check.deadline.",
                work);
    }

    public Check check(CheckRequest request, Priority priority) {
        Question question = Question.of(request.question());
        Judgement screened = screen(question, request.draft(), priority);
        return summarize(
                screened.isInDoubt()
                        ? with(judge.masking(masker.together()))
                                .settle(question, screened.draft(), priority, Budget.of(TIMEOUT))
                        : screened);
    }

    public Judgement screen(Question question, Draft draft, Priority priority) {
        return screen.screenUntilDoubt(question, draft, priority);
    }

    /** Asks the judge. What it gives no verdict on, as when it is down, is left to the screen. */
    public Judgement settle(Question question, Draft draft, Priority priority, Budget budget) {
        try {
            Judgement judged = judge(
                    question,
                    draft,
                    priority,
                    budget.leaving(TO_DELIVER.plus(budget.left().dividedBy(20))));
            if (!judged.isInDoubt()) {
                return judged;
            }
            Judgement screened = screen.screen(question, draft, priority);
            return judged.revised((claim, verdict) ->
                    verdict.support() == Support.UNCHECKED && screened.on(claim).isSupported()
                            ? screened.on(claim)
                            : verdict);
        } catch (Problem failure) {
            Cancellation.check();
            LoggerFactory.getLogger(ClaimChecker.class)
                    .warn("The claims in doubt stay unchecked: {}", failure.detail());
            return screen.screen(question, draft, priority)
                    .revised((claim, verdict) -> verdict.isSupported()
                            ? verdict
                            : Verdict.unchecked(verdict.reason() + ", and the judge could not be asked", verdict.by()));
        }
    }

    /** Asks the judge about every claim, with no screen before it. An outage is thrown. */
    public Judgement judge(Question question, Draft draft, Priority priority, Budget budget) {
        Veto veto = new Veto(question, draft.evidence());
        return judge.judge(question, draft, priority, budget)
                .revised((claim, verdict) -> verdict.support().isFailure()
                        ? verdict
                        : veto.against(claim, draft)
                                .map(reason -> Verdict.certain(Support.UNSUPPORTED, reason, List.of(), Verdict.By.CODE))
                                .orElse(verdict));
    }

    public Judgement judge(CheckRequest request, Budget budget) {
        return judge(Question.of(request.question()), request.draft(), Priority.JUDGE, budget);
    }

    public Check summarize(Judgement judgement) {
        return summarize(judgement.checked(), judgement.ignored(), judgement.judge());
    }

    public Check summarize(List<CheckedClaim> claims, List<Ignored> ignored, String judgeName) {
        return Check.of(claims, ignored, judgeName, settings.passAt());
    }
}
