package dev.plumbline.answer.steps;

import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the passages of a writer's prompt. */
public final class WriterEvidence {
    /** With the instructions and the reply, this fits a context of 4,096 tokens. */
    private static final int PROMPT_WORDS = 1800;

    private WriterEvidence() {}

    /** What passed, taking turns with the evidence of earlier passes, as far as a prompt has room. */
    public static List<Search.Graded> of(List<Search.Graded> passed, Search search) {
        if (passed.isEmpty() || search.isOverview()) {
            return passed;
        }
        // In the order of the hits, where the parts of the question take turns, and an amendment leads.
        List<Hit> hits = search.hits();
        List<Search.Graded> fresh = passed.stream()
                .sorted(Comparator.comparingInt(each -> hits.indexOf(each.hit())))
                .toList();
        Map<Passage, Search.Graded> kept = new LinkedHashMap<>();
        int words = 0;
        for (int rank = 0; rank < Math.max(fresh.size(), search.earlier().size()); rank++) {
            for (Search.Graded each : Stream.concat(
                            fresh.stream().skip(rank).limit(1),
                            search.earlier().stream().skip(rank).limit(1))
                    .toList()) {
                int length = each.hit().passage().words();
                if ((kept.isEmpty() || words + length <= PROMPT_WORDS)
                        && kept.putIfAbsent(each.hit().passage(), each) == null) {
                    words += length;
                }
            }
        }
        return List.copyOf(kept.values());
    }
}
