package dev.plumbline.endpoints.kafka;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** Whether the consumers of questions, documents and observations are polling. */
@Component("consumers")
class ConsumerHealth implements HealthIndicator, MeterBinder {
    private final Map<String, String> unstarted = new ConcurrentHashMap<>();
    private final PollFailures polls;
    private final KafkaSettings settings;

    ConsumerHealth(PollFailures polls, KafkaSettings settings) {
        this.polls = polls;
        this.settings = settings;
    }

    void cannotStart(String topic, String cause) {
        unstarted.put(topic, cause);
    }

    void started(String topic) {
        unstarted.remove(topic);
    }

    private Optional<String> failure(String topic) {
        return Optional.ofNullable(unstarted.get(topic)).or(() -> polls.current(settings.topic(topic)));
    }

    private List<String> topics() {
        return Stream.concat(Stream.of("questions"), settings.optionalTopics().stream())
                .toList();
    }

    /** Only questions decide the status, since a cluster may rightly forbid the other topics. */
    @Override
    public Health health() {
        Health.Builder health = failure("questions").isPresent() ? Health.down() : Health.up();
        topics().forEach(topic -> health.withDetail(topic, failure(topic).orElse("no failure")));
        return health.build();
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        topics().forEach(topic -> Gauge.builder(
                        "plumbline.consumer.failed", () -> failure(topic).isPresent() ? 1 : 0)
                .tag("topic", topic)
                .description("1 while a topic's consumer cannot start or poll")
                .register(registry));
    }
}
