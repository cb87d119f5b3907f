package dev.plumbline.base;

import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The one policy for trying again: wait as long as the other side asks, or else about half a second, and twice as long each time.
 *
 * @param longestWait no wait is longer; asked for a longer one, it gives up
 * @param pause how to wait
 */
public record Retries(int tries, Duration longestWait, Consumer<Duration> pause) {
    private static final IntervalFunction BACKOFF =
            IntervalFunction.ofExponentialRandomBackoff(Duration.ofMillis(600), 2, 0.2, Duration.ofMinutes(10));

    /** Its waits end early when the thread's work is cancelled. */
    public static Retries of(int tries, Duration longestWait) {
        return new Retries(tries, longestWait, Threads::pause);
    }

    public static Retries endless(Duration longestWait) {
        return of(Integer.MAX_VALUE, longestWait);
    }

    /** The wait after this many failures, for work that a route tries again. */
    public static Duration backoff(int failures) {
        return Duration.ofMillis(BACKOFF.apply(Math.min(failures, 20)));
    }

    /** Tries again after each problem that may pass. The last one is thrown. */
    public <T> T call(Predicate<Problem> mayPass, Supplier<T> work) {
        return run(
                work,
                failure ->
                        failure instanceof Problem problem && mayPass.test(problem) && isBearable(problem.retryAfter()),
                result -> false,
                result -> Optional.empty());
    }

    /** Tries again while the result is one to be asked for again. The last one is returned. */
    public <T> T repeat(Predicate<T> again, Function<T, Optional<Duration>> asked, Supplier<T> work) {
        return run(work, failure -> false, result -> again.test(result) && isBearable(asked.apply(result)), asked);
    }

    public <T> T repeat(Predicate<T> again, Supplier<T> work) {
        return repeat(again, result -> Optional.empty(), work);
    }

    private boolean isBearable(Optional<Duration> wait) {
        return wait.filter(time -> time.compareTo(longestWait) > 0).isEmpty();
    }

    private <T> T run(
            Supplier<T> work,
            Predicate<Throwable> onFailure,
            Predicate<T> onResult,
            Function<T, Optional<Duration>> asked) {
        return Retry.of(
                        "plumbline",
                        RetryConfig.<T>custom()
                                .maxAttempts(tries)
                                .retryOnException(onFailure)
                                .retryOnResult(onResult)
                                .intervalBiFunction((failures, outcome) -> {
                                    // The library's own sleep would outlast a deadline, so the wait happens here.
                                    pause.accept(outcome.fold(failure -> ((Problem) failure).retryAfter(), asked)
                                            .orElseGet(() -> Collections.min(List.of(backoff(failures), longestWait))));
                                    return 0L;
                                })
                                .build())
                .executeSupplier(work);
    }

    /** Reads a Retry-After header, which holds seconds or a date. */
    public static Optional<Duration> retryAfter(String header) {
        try {
            return Optional.of(
                            header.strip().matches("\\d{1,9}(\\.\\d+)?")
                                    ? Duration.ofMillis((long) (Double.parseDouble(header) * 1000))
                                    : Duration.between(
                                            Instant.now(),
                                            ZonedDateTime.parse(header.strip(), DateTimeFormatter.RFC_1123_DATE_TIME)))
                    .map(wait -> wait.isNegative() ? Duration.ZERO : wait);
        } catch (DateTimeParseException absent) {
            return Optional.empty();
        }
    }
}
