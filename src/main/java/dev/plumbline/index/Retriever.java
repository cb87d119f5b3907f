package dev.plumbline.index;

import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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

    public Retriever(
            SearchIndex index, ChunkStore chunks, Embedder embedder, LocalModels models, IndexSettings settings) {
        this.index = index;
        this.chunks = chunks;
        this.embedder = embedder;
        this.models = models;
        this.settings = settings;
    }

    /** Returns up to {@code limit} passages of current documents, best first. */
    public List<Hit> search(String query, List<String> tags, int limit) {
        float[] vector = embedder.embed(List.of(query), Priority.ANSWER).get(0);
        List<Chunk> found = candidates(query, vector, tags, Math.max(limit, settings.candidates()));
        List<String> texts =
                found.stream().map(chunk -> chunk.passage().titled()).toList();
        List<Double> relevance = models.reranker()
                .map(model -> model.score(query, texts, Priority.ANSWER))
                .orElse(List.of());
        List<Hit> hits = new ArrayList<>();
        for (int rank = 0; rank < found.size(); rank++) {
            Chunk chunk = found.get(rank);
            Double logit = relevance.isEmpty() ? null : relevance.get(rank);
            double score = logit == null ? (double) Fusion.K / (Fusion.K + rank) : 1 / (1 + Math.exp(-logit / 3));
            hits.add(new Hit(chunk.passage(), Embedder.similarity(vector, chunk.vector()), logit, score));
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .limit(limit)
                .toList();
    }

    /** While a document is being replaced the index holds ids that are not on record; then it looks again, further. */
    private List<Chunk> candidates(String query, float[] vector, List<String> tags, int wanted) {
        for (int tries = 1; ; tries++) {
            List<String> ids = index.search(query, vector, tags, wanted * tries * tries);
            List<Chunk> current = chunks.find(ids);
            if (current.size() == ids.size() || tries == TRIES) {
                return current.subList(0, Math.min(wanted, current.size()));
            }
        }
    }
}
