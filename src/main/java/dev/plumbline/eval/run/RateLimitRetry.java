package dev.plumbline.eval.run;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import java.time.Duration;
import java.util.function.Supplier;

/** Waits out a rate limit that outlasts the chat route's own retries. A batch run can afford to, where a reply cannot. */
public final class RateLimitRetry {
    public static final Duration ROW_TIMEOUT = Duration.ofMinutes(30);
    private static final Retries RETRIES = Retries.of(7, Duration.ofMinutes(3));

    private RateLimitRetry() {}

    public static <T> T with(Supplier<T> work) {
        return RETRIES.call(problem -> problem.kind() == Problem.Kind.UNAVAILABLE, work);
    }
}
