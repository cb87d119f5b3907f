package dev.plumbline.index;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Whether the index is complete, and until then what it is waiting for. */
@Component("index")
public class IndexState implements HealthIndicator {
    private volatile @Nullable Supplier<String> waitingFor = () -> "starting";

    private volatile @Nullable String failure;
    private volatile boolean refilling;

    /** Notes that the store failed, so that it is compared with the records once it is back. */
    public void noteFailure(Problem problem) {
        failure = problem.detail();
    }

    /** After a failure the index may lack chunks, until it has been compared with the records. */
    public void beginRefill() {
        refilling = isSuspect();
    }

    public void endRefill() {
        refilling = false;
    }

    /** Part of an index must not pass for documents that are silent. */
    void requireComplete() {
        if (refilling) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "The index is being rebuilt from the records. Try again shortly. "
                            + requireNonNullElse(failure, ""));
        }
    }

    public boolean isSuspect() {
        return failure != null;
    }

    public void trust() {
        failure = null;
    }

    /** The store's own health, apart from readiness: an outage of a shared store is no reason to restart. */
    @Bean
    HealthIndicator store() {
        return () -> {
            String cause = failure;
            return cause == null
                    ? Health.up().build()
                    : Health.down().withDetail("error", cause).build();
        };
    }

    public void waitFor(Supplier<String> activity) {
        if (waitingFor != null) {
            waitingFor = activity;
        }
    }

    public void markReady() {
        waitingFor = null;
    }

    public void requireReady() {
        Supplier<String> activity = waitingFor;
        if (activity != null) {
            throw new Problem(
                            Problem.Kind.UNAVAILABLE,
                            "Plumbline is not ready yet (" + activity.get()
                                    + "). Try again once /actuator/health/readiness is UP.")
                    .advising("Plumbline is still starting. Try again in a minute.");
        }
    }

    @Override
    public Health health() {
        Supplier<String> activity = waitingFor;
        return activity == null
                ? Health.up().build()
                : Health.outOfService().withDetail("waitingFor", activity.get()).build();
    }
}
