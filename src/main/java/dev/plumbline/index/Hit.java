package dev.plumbline.index;

import dev.plumbline.text.Passage;
import org.jspecify.annotations.Nullable;

/**
 * A passage that a search found.
 *
 * @param passage the chunk; or, for answering, the section around it
 * @param similarity the cosine of the chunk's embedding and the query's
 * @param relevance the reranker's logit; null if that has not read it
 * @param score from 0 to 1; what the hits are ordered by
 */
public record Hit(
        Passage passage, double similarity, @Nullable Double relevance, double score, Place place, Standing standing) {

    /**
     * Where a hit stands in its document.
     *
     * @param version of the document; empty for a passage from elsewhere
     * @param window the part of the passage that the local models read: the chunk, or a short section whole
     * @param from its first chunk; it ends before the chunk {@code to}
     * @param isWhole false when its section goes on
     */
    public record Place(String version, Passage window, int from, int to, boolean isWhole) {}

    /** What the other documents that were found say of this one. */
    public sealed interface Standing {
        record Current() implements Standing {}

        record Amended(String by) implements Standing {}

        record Replaced() implements Standing {}
    }

    /** A chunk by itself, before it is widened to its section. */
    static Hit of(String version, Passage chunk, double similarity, @Nullable Double relevance, double score) {
        return new Hit(
                chunk, similarity, relevance, score, new Place(version, chunk, 0, 0, true), new Standing.Current());
    }

    public Passage window() {
        return place.window();
    }

    public boolean isReplaced() {
        return standing instanceof Standing.Replaced;
    }

    /** True when it holds all of the other hit's text. */
    public boolean covers(Hit other) {
        return passage.equals(other.passage)
                || (touches(other) && place.from <= other.place.from && other.place.to <= place.to);
    }

    /** True when the two overlap, or follow each other under one heading. */
    boolean touches(Hit other) {
        return place.from < place.to
                && place.version.equals(other.place.version)
                && passage.source().equals(other.passage.source())
                && passage.title().equals(other.passage.title())
                && place.from <= other.place.to
                && other.place.from <= place.to;
    }

    /** What was worked out from its document, such as a query's result. It joins no section. */
    public Hit giving(Passage result) {
        return at(result, new Place(place.version, result, 0, 0, true));
    }

    Hit at(Passage section, Place where) {
        return new Hit(section, similarity, relevance, score, where, standing);
    }

    Hit with(Standing changed) {
        return new Hit(passage, similarity, relevance, score, place, changed);
    }
}
