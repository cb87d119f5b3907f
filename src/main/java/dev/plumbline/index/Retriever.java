package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Questions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Hybrid search, then reranking. */
@Component
public class Retriever {
    private static final int TRIES = 3;

    private final SearchIndex index;
    private final ChunkStore chunks;
    private final Embedder embedder;
    private final LocalModels models;
    private final IndexSettings settings;
    private final IndexState state;
    private final Calibration calibration;

    public Retriever(
            SearchIndex index,
            ChunkStore chunks,
            Embedder embedder,
            LocalModels models,
            IndexSettings settings,
            IndexState state,
            Calibration calibration) {
        this.calibration = calibration;
        this.state = state;
        this.index = index;
        this.chunks = chunks;
        this.embedder = embedder;
        this.models = models;
        this.settings = settings;
    }

    /** Returns up to {@code limit} passages of current documents, best first. The parts of a double question take turns. */
    public List<Hit> search(String query, Scope scope, int limit) {
        List<List<Hit>> rankings = Questions.parts(query).stream()
                .map(part -> searchFor(part, scope, limit))
                .toList();
        if (rankings.size() == 1) {
            return rankings.get(0);
        }
        Map<Passage, Hit> merged = new LinkedHashMap<>();
        for (int rank = 0; rank < limit; rank++) {
            for (List<Hit> ranking : rankings) {
                ranking.stream()
                        .skip(rank)
                        .limit(merged.size() < limit ? 1 : 0)
                        .forEach(hit -> merged.putIfAbsent(hit.passage(), hit));
            }
        }
        return merged.values().stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .toList();
    }

    private List<Hit> searchFor(String query, Scope scope, int limit) {
        float[] vector = embedder.embedQueries(List.of(query), Priority.ANSWER).get(0);
        return rank(query, vector, candidates(query, vector, scope, Math.max(limit, settings.candidates())), limit);
    }

    /** The index's own best passages, without the cost of reranking. */
    public List<Passage> glance(String query, Scope scope, int limit) {
        return candidates(
                        query,
                        embedder.embedQueries(List.of(query), Priority.ANSWER).get(0),
                        scope,
                        limit)
                .stream()
                .map(Chunk::passage)
                .toList();
    }

    /** Scores passages from outside the index, such as web results, as hits. */
    public List<Hit> rank(String query, List<Passage> passages, int limit) {
        List<float[]> vectors =
                embedder.embed(passages.stream().map(Passage::titled).toList(), Priority.ANSWER);
        return rank(
                query,
                embedder.embedQueries(List.of(query), Priority.ANSWER).get(0),
                IntStream.range(0, passages.size())
                        .mapToObj(i -> new Chunk("", "", passages.get(i), List.of(), vectors.get(i)))
                        .toList(),
                limit);
    }

    private List<Hit> rank(String query, float[] vector, List<Chunk> found, int limit) {
        List<String> texts =
                found.stream().map(chunk -> chunk.passage().titled()).toList();
        List<Double> relevance = models.reranker()
                .map(model -> model.score(query, texts, Priority.ANSWER))
                .orElse(List.of());
        List<Hit> hits = new ArrayList<>();
        for (int rank = 0; rank < found.size(); rank++) {
            Chunk chunk = found.get(rank);
            Double logit = relevance.isEmpty() ? null : relevance.get(rank);
            double fused = (double) Fusion.K / (Fusion.K + rank);
            double similarity = Vectors.cosine(vector, chunk.vector());
            double score = logit == null
                    ? fused
                    : calibration
                            .estimate(
                                    Decision.RANK,
                                    Hit.signals(similarity, logit).with("indexRank", fused),
                                    chunk.passage())
                            .chance();
            hits.add(new Hit(chunk.passage(), similarity, logit, score));
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .limit(limit)
                .toList();
    }

    /** An index that has lost its chunks must not pass for documents that are silent. */
    private List<String> ids(String query, float[] vector, Scope scope, int limit) {
        try {
            boolean expected = scope.isEverything() && !chunks.isEmpty();
            List<String> ids = index.search(query, vector, scope.tags(), limit);
            if (ids.isEmpty() && expected && !chunks.isEmpty()) {
                throw new Problem(
                        Problem.Kind.UNAVAILABLE,
                        "The index has lost its contents, and is being rebuilt from the records. Try again shortly.");
            }
            return ids;
        } catch (Problem failure) {
            state.noteFailure(failure);
            throw failure;
        }
    }

    /** While a document is being replaced the index holds ids that are not on record; then it looks again, further. */
    private List<Chunk> candidates(String query, float[] vector, Scope scope, int wanted) {
        for (int tries = 1; ; tries++) {
            List<String> ids = ids(query, vector, scope, wanted * tries * tries);
            List<Chunk> current = chunks.find(ids);
            if (current.size() == ids.size() || tries == TRIES) {
                return current.subList(0, Math.min(wanted, current.size()));
            }
        }
    }
}
