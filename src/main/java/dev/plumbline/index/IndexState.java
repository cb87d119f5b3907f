package dev.plumbline.index;

import dev.plumbline.base.Problem;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** Whether the index is complete, and until then what it is waiting for. */
@Component("index")
public class IndexState implements HealthIndicator {
    private volatile @Nullable Supplier<String> waitingFor = () -> "starting";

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
                            + "). Try again once /actuator/health/readiness is UP.");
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
