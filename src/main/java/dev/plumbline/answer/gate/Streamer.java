package dev.plumbline.answer.gate;

import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Sent;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Verdict;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.Hit;
import dev.plumbline.models.Priority;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Sends the start of a draft ahead of its answer: each claim once it, and all before it, are cleared. */
@Component
public class Streamer {
    private final ClaimChecker checker;
    private final DraftRelevance relevance;
    private final ChunkStore chunks;

    Streamer(ClaimChecker checker, DraftRelevance relevance, ChunkStore chunks) {
        this.checker = checker;
        this.relevance = relevance;
        this.chunks = chunks;
    }

    /**
     * Screens the finished claims of a draft that is still being written. That pays with no listener too: the models' outputs are
     * kept, so the check of the whole has only the last claim left to read.
     */
    public Predicate<Draft> follow(Inquiry inquiry) {
        AtomicInteger screened = new AtomicInteger();
        boolean isFirst = inquiry.sent().isEmpty();
        return soFar -> {
            int finished = Math.max(0, soFar.claims().size() - 1);
            if (inquiry.isGated() && screened.getAndSet(finished) != finished && finished > 0) {
                send(inquiry, checker.screen(inquiry.question(), soFar.upTo(finished), Priority.ANSWER), soFar);
            }
            return isFirst && !inquiry.sent().isEmpty();
        };
    }

    /** Sends as many of the screened claims as can go, which are the first of the draft's. */
    void send(Inquiry inquiry, Judgement screened, Draft draft) {
        if (!inquiry.listener().takesDeltas()) {
            return;
        }
        Sent sent = inquiry.sent();
        Draft before = sent.cleared().draft();
        int had = before.claims().size();
        int count = sendable(screened, draft);
        boolean goesOn = sent.isEmpty() || (draft.evidence().equals(before.evidence()) && draft.beginsWith(before));
        if (!goesOn || count <= had) {
            return;
        }
        Draft start = draft.upTo(count);
        Judgement cleared = new Judgement(
                new Draft(
                        start.text(),
                        Stream.concat(
                                        before.claims().stream(),
                                        start.claims().stream().skip(had))
                                .toList(),
                        draft.evidence()),
                Stream.concat(sent.cleared().verdicts().stream(), screened.verdicts().subList(had, count).stream())
                        .toList(),
                screened.judge(),
                null);
        Editor editor = new Editor();
        cleared.draft().claims().forEach(claim -> editor.add(cleared.draft(), claim, cleared.on(claim)));
        List<Hit> hits = inquiry.search().read().stream()
                .filter(hit -> editor.cited().contains(hit.passage()))
                .toList();
        if (hits.stream().noneMatch(hit -> chunks.hasChanged(hit, inquiry.scope()))
                && (had > 0 || relevance.seemsToAnswer(inquiry.question(), cleared))) {
            inquiry.listener()
                    .send(new Sent(
                            cleared,
                            hits,
                            new Outcome.Answered(
                                    editor.text(),
                                    editor.cited(),
                                    checker.summarize(editor.claims(), editor.headings(), cleared.judge()),
                                    List.of(),
                                    new Attempt.Worded(cleared.draft(), List.of(), false),
                                    null,
                                    false)));
        }
    }

    /** How many claims are cleared in a row, less those of a procedure that goes on, and a lead-in whose list is still to come. */
    private static int sendable(Judgement screened, Draft draft) {
        List<Claim> claims = draft.claims();
        int count = (int)
                screened.verdicts().stream().takeWhile(Verdict::isSupported).count();
        while (count > 0 && count < claims.size() && belongTogether(claims.get(count - 1), claims.get(count))) {
            count--;
        }
        return count;
    }

    private static boolean belongTogether(Claim claim, Claim next) {
        return claim.unit().isTitle()
                || (claim.isInProcedure()
                        && (next.isInProcedure() || next.unit().isListed()));
    }
}
