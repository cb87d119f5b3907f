package dev.plumbline.models.onnx;

import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Reranker;
import java.util.List;

/** A classifier with one output: how relevant a text is to a query. */
final class CrossEncoder implements Reranker {
    /** Leaves the window room for the passage. */
    private static final int LONGEST_QUERY = 1000;

    private final OnnxModel model;
    private final InferenceCache cache;

    CrossEncoder(OnnxModel model, InferenceCache cache) {
        if (model.manifest().labels().size() > 1) {
            throw new IllegalArgumentException("a reranker has one output, but this model has "
                    + model.manifest().labels());
        }
        this.model = model;
        this.cache = cache;
    }

    @Override
    public List<Double> score(String query, List<String> texts, Priority priority) {
        String head = query.substring(0, Math.min(query.length(), LONGEST_QUERY));
        return cache
                .map(
                        "score",
                        texts.stream().map(text -> List.of(head, text)).toList(),
                        priority,
                        input -> model.run(model.encode(input.get(0), input.get(1))))
                .stream()
                .map(logits -> (double) logits[0])
                .toList();
    }

    @Override
    public boolean reads(String text) {
        return model.manifest().reads(text);
    }

    @Override
    public boolean isCalibrated() {
        return model.manifest()
                .name()
                .equals(Profile.LIGHT.manifest(ModelRole.RERANKER).name());
    }
}
