package dev.plumbline.models.calibration;

import dev.plumbline.models.ModelRole;
import java.util.Map;
import java.util.TreeMap;

/**
 * The named numbers that a decision is made from.
 *
 * @param role the dearest model that any of them comes from. Its manifest has the regression for these signals, so a
 *     decision is still calibrated when a dearer model is missing.
 */
public record Signals(ModelRole role, Map<String, Double> values) {
    public static final Signals NONE = new Signals(ModelRole.EMBEDDER, Map.of());

    /** The cosine of two embeddings, alone. */
    public static Signals similarity(double cosine) {
        return NONE.with("similarity", cosine);
    }

    public Signals with(ModelRole source, String name, double value) {
        Map<String, Double> more = new TreeMap<>(values);
        more.put(name, value);
        return new Signals(source.compareTo(role) > 0 ? source : role, more);
    }

    public Signals with(String name, double value) {
        return with(role, name, value);
    }

    public Signals with(String name, boolean holds) {
        return with(name, holds ? 1 : 0);
    }
}
