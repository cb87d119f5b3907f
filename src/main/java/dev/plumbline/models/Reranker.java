package dev.plumbline.models;

import java.util.List;

/** Says how relevant texts are to a query. */
public interface Reranker extends Model {
    /** Returns one logit for each text, in order: about -11 for unrelated, above 0 for a good match. */
    List<Double> score(String query, List<String> texts, Priority priority);

    /** True for the default model, whose scores have been weighed against the search's own order. */
    default boolean isCalibrated() {
        return false;
    }
}
