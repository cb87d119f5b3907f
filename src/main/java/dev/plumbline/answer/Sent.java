package dev.plumbline.answer;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Verdict;
import dev.plumbline.index.Hit;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of an answer, which has gone to the asker and cannot be taken back. Every later draft is made to begin with it.
 *
 * @param cleared its claims, in a draft that ends with them
 * @param hits the sections that it cites
 * @param shown as the asker has it; null while nothing has been sent
 */
public record Sent(Judgement cleared, List<Hit> hits, Outcome.@Nullable Answered shown) {
    static final Sent NOTHING =
            new Sent(new Judgement(Draft.of("", new Evidence(List.of())), List.of(), "", null), List.of(), null);

    public boolean isEmpty() {
        return shown == null;
    }

    /** With its citation marks. */
    public String text() {
        return shown == null ? "" : shown.text();
    }

    public Attempt.Written leading(Attempt.Written written) {
        return written instanceof Attempt.Worded worded && !isEmpty()
                ? new Attempt.Worded(
                        worded.draft().beginningWith(cleared.draft()), worded.unanswered(), worded.isCutOff())
                : written;
    }

    /** For a claim of a draft that begins with it. */
    public boolean holds(Claim claim) {
        return claim.unit().span().start() < cleared.draft().text().length();
    }

    public boolean isFailedBy(Judgement judgement) {
        return judgement.draft().claims().stream()
                .anyMatch(claim -> holds(claim) && judgement.on(claim).support().isFailure());
    }

    /** What a later judgement says of one of its claims. Where that has no verdict, the claim stays cleared. */
    public Verdict verdictOn(Claim claim, Judgement later) {
        return later.draft().claims().stream()
                .filter(other -> other.unit().span().start()
                                < claim.unit().span().end()
                        && claim.unit().span().start() < other.unit().span().end())
                .map(later::on)
                .filter(verdict -> verdict.isSupported() || verdict.support().isFailure())
                .min(Comparator.comparing(Verdict::isSupported))
                .orElse(cleared.on(claim));
    }
}
