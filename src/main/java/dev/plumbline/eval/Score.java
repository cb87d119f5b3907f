package dev.plumbline.eval;

import org.jspecify.annotations.Nullable;

/** One metric on one row. The value is null when the metric failed, and then the reason is the error. */
public record Score(@Nullable Double value, String reason) {
    public static Score of(boolean holds, String reason) {
        return new Score(holds ? 1.0 : 0.0, reason);
    }
}
