package dev.plumbline.models;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The models that are downloaded. Each loads when first asked for; one that cannot load is absent. */
public interface LocalModels {
    Optional<Reranker> reranker();

    Optional<Extractor> extractor();

    Optional<Reader> reader();

    Optional<Entailment> entailment();

    /** The manifest of the model that plays the role. */
    Optional<Manifest> manifest(ModelRole role);

    /** Loads every model, and says what falls short of the settings: "running without the local models: reader". */
    Optional<String> shortfall();

    /** True once every model has loaded or failed to. */
    boolean isSettled();

    /** The name of each model that has loaded so far, by role. */
    Map<String, String> loaded();

    /** Loads every model, and returns the roles of those that are absent. */
    default List<String> missing() {
        return Stream.of(ModelRole.RERANKER, ModelRole.EXTRACTOR, ModelRole.READER, ModelRole.ENTAILMENT)
                .filter(role -> manifest(role).isEmpty())
                .map(ModelRole::label)
                .toList();
    }
}
