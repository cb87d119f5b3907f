package dev.plumbline.doors.kafka;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Starts the routes that wait for readiness: the outbox sweep at once, and the consumers when the cluster answers. */
@Component
@Order(1)
class Consumption implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(Consumption.class);

    private final ExecutorService starter = Executors.newSingleThreadExecutor(Threads.daemons("kafka-start"));
    private final Cluster cluster;
    private final CamelContext camel;
    private final KafkaSettings settings;
    private final ConsumerHealth health;

    Consumption(Cluster cluster, CamelContext camel, KafkaSettings settings, ConsumerHealth health) {
        this.health = health;
        this.settings = settings;
        this.cluster = cluster;
        this.camel = camel;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        camel.getRouteController().startRoute("outbox");
        camel.getRouteController().startRoute("tally");
        starter.execute(() -> startConsuming("kafka", "questions", cluster::requireTopics));
        if (settings.documents()) {
            starter.execute(() -> startConsuming("kafka-documents", "documents", cluster::requireDocumentsTopic));
        }
    }

    private void startConsuming(String route, String topic, Runnable requireTopics) {
        for (int tries = 0; !starter.isShutdown(); tries++) {
            try {
                requireTopics.run();
                camel.getRouteController().startRoute(route);
                health.started(topic);
                return;
            } catch (Exception e) {
                health.cannotStart(topic, Problem.rootMessage(e));
                if (tries % 30 == 0) {
                    LOG.warn("Records from {} wait: {}", settings.topic(topic), Problem.rootMessage(e));
                }
                LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
            }
        }
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        starter.shutdownNow();
    }
}
