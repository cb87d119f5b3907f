package dev.plumbline.documents.connectors;

import dev.plumbline.base.Json;
import dev.plumbline.documents.sources.Sources;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** The sources in health and in the metrics. One that fails leaves the service up, since its documents still answer. */
@Component("connectors")
class SourceMonitor implements HealthIndicator, MeterBinder {
    private final Sources sources;
    private final SourceStates states;

    SourceMonitor(Sources sources, SourceStates states) {
        this.sources = sources;
        this.states = states;
    }

    @Override
    public Health health() {
        List<SourceStates.State> all = states.all();
        return Health.up()
                .withDetail("degraded", all.stream().anyMatch(state -> state.error() != null))
                .withDetail(
                        "sources",
                        all.stream()
                                .map(state -> Json.object(
                                        "name",
                                        state.name(),
                                        "state",
                                        state.state(),
                                        "syncedAt",
                                        state.syncedAt(),
                                        "error",
                                        state.error()))
                                .toList())
                .build();
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        for (String name : sources.all().keySet()) {
            gauge(
                    registry,
                    name,
                    "failed",
                    "1 if the source's last sync had an error",
                    state -> state.error() == null ? 0 : 1);
            gauge(registry, name, "documents", "The source's documents", SourceStates.State::documents);
            gauge(
                    registry,
                    name,
                    "synced.seconds",
                    "When the source's last sync without an error ended, as Unix time",
                    state -> Optional.ofNullable(state.syncedAt())
                            .map(Instant::getEpochSecond)
                            .orElse(0L));
        }
    }

    private void gauge(
            MeterRegistry registry,
            String source,
            String name,
            String description,
            ToDoubleFunction<SourceStates.State> value) {
        Gauge.builder("plumbline.source." + name, () -> value.applyAsDouble(states.get(source)))
                .tag("source", source)
                .description(description)
                .register(registry);
    }
}
