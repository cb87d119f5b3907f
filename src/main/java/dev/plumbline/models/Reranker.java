package dev.plumbline.models;

import java.util.List;

/** Says how relevant texts are to a query. */
public interface Reranker {
    /** Returns one logit for each text, in order: about -11 for unrelated, above 0 for a good match. */
    List<Double> score(String query, List<String> texts, Priority priority);
}
