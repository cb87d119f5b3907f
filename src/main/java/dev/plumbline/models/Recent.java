package dev.plumbline.models;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Remembers a model's latest results. A rewrite, a repair and the judge all ask again about much the same inputs. */
final class Recent<T, R> {
    private final Cache<T, R> results = Caffeine.newBuilder().maximumSize(2048).build();
    private final InferenceScheduler scheduler;
    private final Function<T, R> model;

    Recent(InferenceScheduler scheduler, Function<T, R> model) {
        this.scheduler = scheduler;
        this.model = model;
    }

    List<R> map(List<T> inputs, Priority priority) {
        Map<T, R> known = new HashMap<>(results.getAllPresent(inputs));
        List<T> missing = inputs.stream()
                .filter(input -> !known.containsKey(input))
                .distinct()
                .toList();
        List<R> computed = scheduler.map(priority, missing, model);
        for (int i = 0; i < missing.size(); i++) {
            known.put(missing.get(i), computed.get(i));
        }
        results.putAll(known);
        return inputs.stream().map(input -> requireNonNull(known.get(input))).toList();
    }
}
