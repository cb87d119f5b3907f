package dev.plumbline.models.onnx;

import static java.util.Objects.requireNonNull;

import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.Priority;
import dev.plumbline.models.RecentOutputs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs one model on the scheduler, for the inputs whose output is not already known. */
record InferenceCache(String model, InferenceScheduler scheduler, RecentOutputs store) {

    /**
     * Returns an output for each input, in order. The operation's name keeps two uses of one model apart. The longest inputs start
     * first, so that the cores finish at about the same time.
     */
    List<float[]> map(
            String operation, List<List<String>> inputs, Priority priority, Function<List<String>, float[]> compute) {
        String key = model + "/" + operation;
        Map<List<String>, float[]> outputs = new HashMap<>();
        inputs.forEach(input -> outputs.computeIfAbsent(input, each -> store.get(key, each)));
        List<List<String>> missing = inputs.stream()
                .filter(input -> !outputs.containsKey(input))
                .distinct()
                .sorted(Comparator.comparingInt(
                        input -> -input.stream().mapToInt(String::length).sum()))
                .toList();
        Iterator<float[]> computed = scheduler.map(priority, missing, compute).iterator();
        missing.forEach(input -> {
            float[] output = computed.next();
            outputs.put(input, output);
            store.put(key, input, output);
        });
        return inputs.stream().map(input -> requireNonNull(outputs.get(input))).toList();
    }
}
