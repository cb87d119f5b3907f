package dev.plumbline.index;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reciprocal rank fusion (Cormack et al. 2009). */
public final class Fusion {
    /** Smaller than the paper's 60: one search's best hit should survive the other's not finding it. */
    public static final int K = 10;

    /** How many hits each search contributes, at least. */
    public static final int DEPTH = 50;

    private Fusion() {}

    public static <T> List<T> fuse(List<List<T>> rankings, int limit) {
        Map<T, Double> scores = new LinkedHashMap<>();
        for (List<T> ranking : rankings) {
            for (int rank = 0; rank < ranking.size(); rank++) {
                scores.merge(ranking.get(rank), 1.0 / (K + rank), Double::sum);
            }
        }
        return scores.entrySet().stream()
                .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }
}
