package dev.plumbline.llm;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Leaves a server alone for a while once it keeps failing, and remembers why it last did. */
final class Breaker {
    private final CircuitBreaker circuit;
    private final Duration pause;
    private volatile @Nullable Problem lastFailure;

    Breaker(String name, LlmSettings settings) {
        this.pause = settings.breakerPause();
        this.circuit = CircuitBreaker.of(
                name,
                CircuitBreakerConfig.custom()
                        .slidingWindowSize(settings.breakerFailures())
                        .minimumNumberOfCalls(settings.breakerFailures())
                        .failureRateThreshold(100)
                        .waitDurationInOpenState(pause)
                        .permittedNumberOfCallsInHalfOpenState(1)
                        .build());
    }

    /** Throws while the circuit is open. Otherwise the call's end must be reported. */
    void admit() {
        if (!circuit.tryAcquirePermission()) {
            Problem last = lastFailure;
            throw new Problem(
                            last == null ? Problem.Kind.LLM_FAILED : last.kind(),
                            (last == null ? "The LLM keeps failing." : last.detail())
                                    + " Calls to it are paused for a moment.")
                    .retryAfter(pause);
        }
    }

    void succeeded() {
        lastFailure = null;
        circuit.onSuccess(0, TimeUnit.SECONDS);
    }

    /** A rate limit has its own wait, and a refusal comes at once, so neither opens the circuit. */
    void failed(Fault fault) {
        if (fault.problem().isOutage() && !(fault.problem() instanceof Cancellation.Stopped)) {
            lastFailure = fault.problem();
        }
        if (fault.passing() && !fault.isRateLimit()) {
            circuit.onError(0, TimeUnit.SECONDS, fault.problem());
        } else {
            circuit.releasePermission();
        }
    }

    Optional<Problem> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }
}
