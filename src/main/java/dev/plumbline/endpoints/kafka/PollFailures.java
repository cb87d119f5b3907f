package dev.plumbline.endpoints.kafka;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.component.kafka.PollExceptionStrategy;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** After a failed poll a consumer pauses and polls again. Camel's own strategies skip a record, spin, or end on a failed login. */
@Component
class PollFailures implements PollExceptionStrategy {
    private static final Duration PAUSE = Duration.ofSeconds(2);

    /** A poll may succeed between two failures, so a failure counts for this long. */
    private static final Duration HOLDS = Duration.ofSeconds(10);

    private final Cache<String, String> byTopic =
            Caffeine.newBuilder().expireAfterWrite(HOLDS).build();
    private final Broker broker;

    PollFailures(Cluster cluster) {
        this.broker = cluster.clients();
    }

    @Override
    public boolean canContinue() {
        return true;
    }

    @Override
    public void handle(long offset, Exception failure) {
        // One strategy serves every consumer, and only the thread's name, "... KafkaConsumer[topic]", tells them apart.
        String topic = Thread.currentThread().getName().replaceAll("^.*\\[|]$", "");
        String cause = broker.unusable(failure).detail();
        if (!cause.equals(byTopic.asMap().put(topic, cause))) {
            LoggerFactory.getLogger(PollFailures.class).warn("Records from {} wait: {}", topic, cause);
        }
        LockSupport.parkNanos(PAUSE.toNanos());
    }

    Optional<String> current(String topic) {
        return Optional.ofNullable(byTopic.getIfPresent(topic));
    }
}
