package dev.plumbline.models.onnx;

import ai.djl.huggingface.tokenizers.Encoding;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A natural language inference classifier. Its manifest's labels say which output is which. */
final class NliModel implements Entailment {
    private final OnnxModel model;
    private final InferenceCache cache;
    private final int entailment;
    private final int contradiction; // -1 in a model with only "entailment" and "not_entailment"

    NliModel(OnnxModel model, InferenceCache cache) {
        List<String> labels = model.manifest().labels().stream()
                .map(label -> label.toLowerCase(Locale.ROOT))
                .toList();
        this.model = model;
        this.cache = cache;
        this.entailment = labels.indexOf("entailment");
        this.contradiction = labels.indexOf("contradiction");
        if (entailment < 0) {
            throw new IllegalArgumentException("none of its labels " + labels
                    + " is \"entailment\"; name its outputs under \"labels\" in a manifest");
        }
    }

    @Override
    public List<Optional<Chances>> judge(List<Pair> pairs, Priority priority) {
        return cache.map("judge", pairs.stream().map(Pair::texts).toList(), priority, this::compute).stream()
                .map(output ->
                        output.length == 0 ? Optional.<Chances>empty() : Optional.of(new Chances(output[0], output[1])))
                .toList();
    }

    private float[] compute(List<String> pair) {
        Encoding encoding = model.encode(pair.get(0), pair.get(1));
        if (encoding.getIds().length > model.manifest().window()) {
            return new float[0];
        }
        float[] logits = model.run(encoding);
        double total = OnnxModel.logSumExp(logits, 0, logits.length);
        return new float[] {
            (float) Math.exp(logits[entailment] - total),
            contradiction < 0 ? 0 : (float) Math.exp(logits[contradiction] - total)
        };
    }

    @Override
    public boolean reads(String text) {
        return model.manifest().reads(text);
    }
}
