package dev.plumbline.models;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Fallback;
import org.springframework.stereotype.Component;

/** Each model's latest outputs. A rewrite, a repair and the judge all ask again about much the same inputs. */
@Fallback
@Component
public class RecentOutputs implements OutputStore {
    private final Map<String, Cache<List<String>, float[]>> byModel = new ConcurrentHashMap<>();

    @Override
    public float @Nullable [] get(String model, List<String> input) {
        return of(model).getIfPresent(input);
    }

    @Override
    public void put(String model, List<String> input, float[] output) {
        of(model).put(input, output);
    }

    private Cache<List<String>, float[]> of(String model) {
        return byModel.computeIfAbsent(
                model, key -> Caffeine.newBuilder().maximumSize(2048).build());
    }
}
