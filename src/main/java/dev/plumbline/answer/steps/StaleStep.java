package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Problem;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** Searches again when a cited document was replaced, deleted or closed to the asker while the answer was being written. */
@Component("stale")
public class StaleStep extends Step {
    private final ChunkStore chunks;

    StaleStep(ChunkStore chunks) {
        super("stale");
        this.chunks = chunks;
    }

    public boolean citesAChangedDocument(Inquiry inquiry) {
        return inquiry.stage() instanceof Stage.Settled settled
                && settled.outcome() instanceof Outcome.Answered answered
                && inquiry.search().read().stream()
                        .filter(hit -> answered.cited().contains(hit.passage()))
                        .distinct()
                        .anyMatch(hit -> chunks.hasChanged(hit, inquiry.scope()));
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        if (inquiry.sent().hits().stream().anyMatch(hit -> chunks.hasChanged(hit, inquiry.scope()))) {
            throw new Problem(
                            Problem.Kind.UNAVAILABLE,
                            "A document changed while the answer from it was being sent. Ask again.")
                    .forEveryone();
        }
        return new Result(
                inquiry.with(inquiry.search().afresh())
                        .now(new Stage.Searching(inquiry.search().tried())),
                new StepDetail.Reopened("a cited document changed meanwhile, so the search is repeated"));
    }
}
