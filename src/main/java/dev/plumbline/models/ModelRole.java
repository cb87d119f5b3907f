package dev.plumbline.models;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The jobs of the local models, from the cheapest model to the dearest. */
public enum ModelRole {
    EMBEDDER,
    RERANKER,

    ENTAILMENT,
    READER;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
