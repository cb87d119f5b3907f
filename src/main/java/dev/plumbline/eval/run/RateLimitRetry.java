package dev.plumbline.eval.run;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.function.Supplier;

/** Waits out a rate limit that outlasts the chat route's own retries. A batch run can afford to, where a reply cannot. */
public final class RateLimitRetry {
    public static final Duration ROW_TIMEOUT = Duration.ofMinutes(30);
    private static final int TRIES = 5;
    private static final Duration USUAL_WAIT = Duration.ofSeconds(5);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    private RateLimitRetry() {}

    public static <T> T with(Supplier<T> work) {
        for (int tries = 1; ; tries++) {
            try {
                return work.get();
            } catch (Problem problem) {
                Duration wait = problem.retryAfter().orElse(USUAL_WAIT);
                if (problem.kind() != Problem.Kind.UNAVAILABLE || tries == TRIES || wait.compareTo(LONGEST_WAIT) > 0) {
                    throw problem;
                }
                Threads.pause(wait);
            }
        }
    }
}
