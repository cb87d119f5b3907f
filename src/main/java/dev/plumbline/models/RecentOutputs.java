package dev.plumbline.models;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Each model's latest outputs. A rewrite, a repair and the judge all ask again about much the same inputs. */
@Component
public class RecentOutputs {
    private final Map<String, Cache<List<String>, float[]>> byModel = new ConcurrentHashMap<>();

    public float @Nullable [] get(String model, List<String> input) {
        return of(model).getIfPresent(input);
    }

    public void put(String model, List<String> input, float[] output) {
        of(model).put(input, output);
    }

    private Cache<List<String>, float[]> of(String model) {
        return byModel.computeIfAbsent(
                model, key -> Caffeine.newBuilder().maximumSize(4096).build());
    }
}
