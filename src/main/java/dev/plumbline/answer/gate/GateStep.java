package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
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
        Judgement judgement = withoutOrphans(checked.judgement());
        List<Claim> kept = judgement.draft().claims().stream()
                .filter(claim -> judgement.on(claim).isSupported())
                .toList();
        List<Claim> cut = toCut(judgement);
        List<CheckedClaim> removed = judgement.checked().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .toList();

        if (checked.written() instanceof Attempt.Worded
                && cut.stream().anyMatch(claim -> claim.unit().kind() == Unit.Kind.STEP || claim.isCode())) {
            return withhold(inquiry, removed, "cutting the failed claim would lose a step of a procedure");
        }
        if (kept.isEmpty()
                || (checked.written() instanceof Attempt.Worded
                        && !relevance.seemsToAnswer(inquiry.question(), judgement))) {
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
        Editor editor = new Editor(judgement.draft());
        kept.forEach(claim -> editor.add(claim, judgement.on(claim)));
        List<String> disagreeing = editor.addDisagreements();
        Double score = judgement.relevance() == null && checked.written() instanceof Attempt.Quoted quoted
                ? quoted.confidence()
                : judgement.relevance();
        return new Result(
                inquiry.ending(new Outcome.Answered(
                        editor.text(),
                        editor.cited(),
                        checker.summarize(editor.claims(), editor.headings(), judgement.judge()),
                        removed.stream()
                                .map(claim -> claim.renumbered(editor::number))
                                .toList(),
                        checked.written(),
                        score)),
                new StepDetail.Gated(
                        "deliver", removed.size(), score, disagreeing.isEmpty() ? null : disagreeing, null));
    }

    /** The claims that assert something and are not supported. */
    private static List<Claim> toCut(Judgement judgement) {
        return judgement.draft().claims().stream()
                .filter(claim -> {
                    Verdict verdict = judgement.on(claim);
                    return !verdict.isSupported() && verdict.support() != Support.NO_CLAIM;
                })
                .toList();
    }

    /** What stands under an item that is cut goes with it. */
    private static Judgement withoutOrphans(Judgement judgement) {
        Set<Unit> cut = toCut(judgement).stream().map(Claim::unit).collect(toSet());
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
                        hasFailed ? Status.WITHHELD.text : Status.UNCHECKED,
                        removed.stream().map(claim -> claim.renumbered(n -> 0)).toList())),
                new StepDetail.Gated("withhold", null, null, null, why));
    }
}
