package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;

/** Searches again when a cited document was replaced or deleted while the answer was being written. */
@Component("stale")
public class StaleStep extends Step {
    private final ChunkStore chunks;

    StaleStep(ChunkStore chunks) {
        super("stale");
        this.chunks = chunks;
    }

    public boolean isDue(Inquiry inquiry) {
        return inquiry.isAnswered()
                && !requireNonNull(inquiry.outcome()).cited().stream().allMatch(chunks::isCurrent);
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        return new Result(
                inquiry.reopened(inquiry.search()),
                new StepDetail.Reopened("a cited document changed meanwhile, so the search is repeated"));
    }
}
