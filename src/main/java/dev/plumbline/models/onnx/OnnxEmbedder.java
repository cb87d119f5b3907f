package dev.plumbline.models.onnx;

import ai.djl.huggingface.tokenizers.Encoding;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Vectors;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A sentence embedding model: its token vectors, pooled as its manifest says. */
public final class OnnxEmbedder implements Embedder {
    private final OnnxModel model;
    private final InferenceCache cache;
    private final Manifest manifest;
    private final AtomicLong embedded = new AtomicLong();

    OnnxEmbedder(OnnxModel model, InferenceCache cache) {
        this.model = model;
        this.cache = cache;
        this.manifest = model.manifest();
    }

    @Override
    public List<float[]> embed(List<String> passages, Priority priority) {
        embedded.addAndGet(passages.size());
        return embed(manifest.prefixes().passage(), passages, priority);
    }

    @Override
    public List<float[]> embedQueries(List<String> queries, Priority priority) {
        return embed(manifest.prefixes().query(), queries, priority);
    }

    /** The bundled model's vectors are on record under its bare name. */
    @Override
    public String name() {
        return isBuiltIn() ? manifest.name() : manifest.identity();
    }

    boolean isBuiltIn() {
        return manifest.identity()
                .equals(Profile.LIGHT.manifest(ModelRole.EMBEDDER).identity());
    }

    /** No question that the documents answer has been seen below this. */
    @Override
    public double leastRelated() {
        return isBuiltIn() ? 0.12 : Embedder.super.leastRelated();
    }

    @Override
    public int window() {
        return manifest.window() - model.encode(manifest.prefixes().passage()).getIds().length;
    }

    @Override
    public int countTokens(String text) {
        return model.tokens(text).length;
    }

    /** How many passages it has been given since the start. */
    public long embedded() {
        return embedded.get();
    }

    private List<float[]> embed(String prefix, List<String> texts, Priority priority) {
        return cache.map(
                "embed",
                texts.stream().map(text -> List.of(prefix + text)).toList(),
                priority,
                input -> pool(input.get(0)));
    }

    private float[] pool(String text) {
        Encoding encoding = model.encode(text);
        float[] tokens = model.run(encoding);
        float[] vector = new float[tokens.length / Math.min(encoding.getIds().length, manifest.window())];
        int pooled = manifest.pooling() == Manifest.Pooling.CLS ? vector.length : tokens.length;
        for (int i = 0; i < pooled; i++) {
            vector[i % vector.length] += tokens[i];
        }
        return Vectors.normalized(vector);
    }

    @Override
    public boolean reads(String text) {
        return manifest.reads(text);
    }
}
