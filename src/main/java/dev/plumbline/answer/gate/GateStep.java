package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Sent;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Unit;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The gate's decision on a checked draft: deliver what is supported, withhold it, or set it aside as no answer. */
@Component("gate")
public class GateStep extends Step {
    private final ClaimChecker checker;
    private final DraftRelevance relevance;

    GateStep(ClaimChecker checker, DraftRelevance relevance) {
        super("gate");
        this.checker = checker;
        this.relevance = relevance;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Stage.Checked checked = inquiry.at(Stage.Checked.class);
        Sent sent = inquiry.sent();
        Judgement judgement = withoutOrphans(checked.judgement(), sent);
        Draft draft = judgement.draft();
        List<Claim> kept = draft.claims().stream()
                .filter(claim -> !sent.holds(claim) && judgement.on(claim).isSupported())
                .toList();
        List<Claim> cut = toCut(judgement, sent);
        List<CheckedClaim> removed = cut.stream()
                .map(claim -> CheckedClaim.of(draft.text(), claim.unit().span(), judgement.on(claim)))
                .toList();
        boolean isWorded = checked.written() instanceof Attempt.Worded;
        boolean losesAStep = isWorded && cut.stream().anyMatch(Claim::isInProcedure);
        if (sent.isEmpty() && losesAStep) {
            return withhold(inquiry, removed, "cutting the failed claim would lose a step of a procedure");
        }
        if (sent.isEmpty()
                && (kept.isEmpty() || (isWorded && !relevance.seemsToAnswer(inquiry.question(), judgement)))) {
            return cut.isEmpty()
                    ? new Result(
                            inquiry.unanswered(Status.NOT_FOUND, List.of()),
                            new StepDetail.Gated(
                                    "set aside", null, null, null, "the draft does not answer the question"))
                    : withhold(
                            inquiry,
                            removed,
                            kept.isEmpty()
                                    ? "no claim is supported"
                                    : "what is supported does not answer the question");
        }
        // What was sent stays whatever the judge says, but nothing is added to it then.
        boolean isWithdrawn = sent.isFailedBy(judgement)
                || (!sent.isEmpty()
                        && judgement.relevance() != null
                        && !relevance.seemsToAnswer(inquiry.question(), judgement));
        Editor editor = new Editor();
        editor.add(sent, judgement);
        if (!isWithdrawn && !losesAStep) {
            kept.forEach(claim -> editor.add(draft, claim, judgement.on(claim)));
        }
        List<String> disagreeing = editor.addDisagreements(inquiry.language());
        Double score = judgement.relevance() == null && checked.written() instanceof Attempt.Quoted quoted
                ? quoted.confidence()
                : judgement.relevance();
        return new Result(
                inquiry.ending(new Outcome.Answered(
                        editor.text(),
                        editor.cited(),
                        checker.summarize(editor.claims(), editor.headings(), judgement.judge()),
                        removed.stream()
                                .map(claim -> editor.renumbered(
                                        claim, draft.evidence().lines()))
                                .toList(),
                        checked.written(),
                        score,
                        isWithdrawn)),
                new StepDetail.Gated(
                        isWithdrawn ? "withdraw" : "deliver",
                        removed.size(),
                        score,
                        disagreeing.isEmpty() ? null : disagreeing,
                        null));
    }

    /** The claims that assert something, are not supported, and have not been sent. */
    private static List<Claim> toCut(Judgement judgement, Sent sent) {
        return judgement.draft().claims().stream()
                .filter(claim -> {
                    Verdict verdict = judgement.on(claim);
                    return !verdict.isSupported() && verdict.support() != Support.NO_CLAIM && !sent.holds(claim);
                })
                .toList();
    }

    /** What stands under an item that is cut goes with it. */
    private static Judgement withoutOrphans(Judgement judgement, Sent sent) {
        Set<Unit> cut = toCut(judgement, sent).stream().map(Claim::unit).collect(toSet());
        return judgement.revised((claim, verdict) ->
                verdict.isSupported() && claim.unit().leads().stream().anyMatch(cut::contains)
                        ? Verdict.unchecked("it stands under a claim that was cut", Verdict.By.CODE)
                        : verdict);
    }

    private static Result withhold(Inquiry inquiry, List<CheckedClaim> removed, String why) {
        boolean hasFailed = removed.stream().anyMatch(claim -> claim.support().isFailure());
        return new Result(
                inquiry.ending(new Outcome.Declined(
                        Status.WITHHELD,
                        inquiry.notice(hasFailed ? Status.WITHHELD.text : Status.UNCHECKED),
                        removed.stream().map(claim -> claim.renumbered(n -> 0)).toList())),
                new StepDetail.Gated("withhold", null, null, null, why));
    }
}
