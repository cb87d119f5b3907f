package dev.plumbline.documents.connectors;

import dev.plumbline.base.Json;
import dev.plumbline.documents.Missing;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.documents.sources.VisibilityRules;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** The sources in health and in the metrics. One that fails leaves the service up, since its documents still answer. */
@Component("connectors")
class SourceMonitor implements HealthIndicator, MeterBinder {
    private final Sources sources;
    private final SourceStates states;
    private final AbandonedSources abandoned;
    private final VisibilityRules rules;

    SourceMonitor(Sources sources, SourceStates states, AbandonedSources abandoned, VisibilityRules rules) {
        this.abandoned = abandoned;
        this.rules = rules;
        this.sources = sources;
        this.states = states;
    }

    @Override
    public Health health() {
        List<SourceStates.State> all = states.all();
        List<Missing> missing = abandoned.missing();
        return Health.up()
                .withDetail(
                        "degraded",
                        !missing.isEmpty()
                                || all.stream().anyMatch(state -> state.error() != null || state.areDocumentsClosed()))
                .withDetail("missing", missing)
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
                                        "unreadable",
                                        state.unreadable(),
                                        "rights",
                                        state.rights(),
                                        "error",
                                        errorForReviewers(state)))
                                .toList())
                .build();
    }

    /** Reviewers read health, and an error may name a document that they may not. */
    private @Nullable String errorForReviewers(SourceStates.State state) {
        boolean isRestricted = rules.ofSource(state.name()).isRestricted()
                || rules.restrictions().anyMatch(each -> each.isWithin(state.name()));
        return state.error() == null || !isRestricted
                ? state.error()
                : "It has failed. GET /api/v1/sources/" + state.name() + " tells an administrator why.";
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
            gauge(
                    registry,
                    name,
                    "closed",
                    "1 if the source's documents are closed, because its rights are too old",
                    state -> state.areDocumentsClosed() ? 1 : 0);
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
