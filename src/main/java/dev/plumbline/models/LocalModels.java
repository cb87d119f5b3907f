package dev.plumbline.models;

import java.util.Map;
import java.util.Optional;

/** The models that are downloaded. Each loads when first asked for; one that cannot load, or is not needed, is absent. */
public interface LocalModels {
    /** The embedder that comes with the libraries, whichever one the search uses. */
    Embedder builtIn();

    Optional<Reranker> reranker();

    Optional<Reader> reader();

    default Optional<Reranker> rerankerOf(String text) {
        return reranker().filter(model -> model.reads(text));
    }

    default Optional<Reader> readerOf(String text) {
        return reader().filter(model -> model.reads(text));
    }

    Optional<Entailment> entailment();

    /** Loads every model that is needed, and says which are absent: "running without the local models: reader". */
    Optional<String> shortfall();

    /** True once every model that is needed has loaded or failed to. */
    boolean isSettled();

    /** The name of each model that has loaded so far, by role. */
    Map<String, String> loaded();
}
