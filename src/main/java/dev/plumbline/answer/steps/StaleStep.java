package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Searches again when a cited document was replaced, deleted or closed to the asker while the answer was being written. */
@Component("stale")
public class StaleStep extends Step {
    private final ChunkStore chunks;

    StaleStep(ChunkStore chunks) {
        super("stale");
        this.chunks = chunks;
    }

    public boolean isDue(Inquiry inquiry) {
        List<Passage> cited =
                inquiry.isAnswered() ? requireNonNull(inquiry.outcome()).cited() : List.of();
        return Stream.concat(
                        inquiry.search().evidence().stream().map(Search.Graded::hit), inquiry.search().hits().stream())
                .filter(hit -> cited.contains(hit.passage()))
                .map(hit -> hit.place().version())
                .distinct()
                .anyMatch(version -> !chunks.isCurrent(version, inquiry.scope()));
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        return new Result(
                inquiry.reopened(inquiry.search().withoutEarlier()),
                new StepDetail.Reopened("a cited document changed meanwhile, so the search is repeated"));
    }
}
