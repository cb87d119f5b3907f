package dev.plumbline.index;

import dev.plumbline.models.ModelRole;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Passage;
import org.jspecify.annotations.Nullable;

/**
 * A passage that a search found.
 *
 * @param passage the chunk; or, for answering, the section around it
 * @param similarity the cosine of the chunk's embedding and the query's
 * @param relevance the reranker's logit; null without the reranker
 * @param score from 0 to 1; what the hits are ordered by
 */
public record Hit(
        Passage passage, double similarity, @Nullable Double relevance, double score, Place place) {
    /**
     * Where a hit stands in its document.
     *
     * @param version of the document; empty for a passage from elsewhere
     * @param focus the part of the passage that the local models read: the chunk, or a short section whole
     * @param amendedBy the source of another hit, whose document amends this one's; else empty
     */
    public record Place(String version, Passage focus, Extent extent, String amendedBy) {}

    /** How much of its section a hit holds, and whether it is one of an overview's sections. */
    public enum Extent {
        WHOLE,
        PARTIAL,
        OVERVIEW,
        PARTIAL_OVERVIEW
    }

    public Passage focus() {
        return place.focus();
    }

    public boolean isOfOverview() {
        return place.extent() == Extent.OVERVIEW || place.extent() == Extent.PARTIAL_OVERVIEW;
    }

    public boolean isPartial() {
        return place.extent() == Extent.PARTIAL || place.extent() == Extent.PARTIAL_OVERVIEW;
    }

    Hit as(Passage section, Passage focus, Extent extent) {
        return new Hit(
                section, similarity, relevance, score, new Place(place.version(), focus, extent, place.amendedBy()));
    }

    Hit amendedBy(String source) {
        return new Hit(
                passage,
                similarity,
                relevance,
                score,
                new Place(place.version(), place.focus(), place.extent(), source));
    }

    public Signals signals() {
        return signals(similarity, relevance);
    }

    public static Signals signals(double similarity, @Nullable Double relevance) {
        Signals signals = Signals.similarity(similarity);
        return relevance == null ? signals : signals.with(ModelRole.RERANKER, "relevance", relevance);
    }
}
