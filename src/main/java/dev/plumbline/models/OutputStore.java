package dev.plumbline.models;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Remembers what a model computed for an input. It is called from many threads. */
public interface OutputStore {
    float @Nullable [] get(String model, List<String> input);

    void put(String model, List<String> input, float[] output);
}
