package dev.plumbline.index;

import dev.plumbline.models.ModelRole;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Passage;
import org.jspecify.annotations.Nullable;

/**
 * A passage that a search found.
 *
 * @param similarity the cosine of its embedding and the query's
 * @param relevance the reranker's logit; null without the reranker
 * @param score from 0 to 1; what the hits are ordered by
 */
public record Hit(
        Passage passage, double similarity, @Nullable Double relevance, double score) {

    public Signals signals() {
        return signals(similarity, relevance);
    }

    public static Signals signals(double similarity, @Nullable Double relevance) {
        Signals signals = Signals.similarity(similarity);
        return relevance == null ? signals : signals.with(ModelRole.RERANKER, "relevance", relevance);
    }
}
