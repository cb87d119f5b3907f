package dev.plumbline.endpoints.kafka;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.CamelContext;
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

    private final ExecutorService starter = Executors.newCachedThreadPool(Threads.daemons("kafka-start"));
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
        camel.getRouteController().startRoute("gaps");
        camel.getRouteController().startRoute("judge-observations");
        camel.getRouteController().startRoute("scan");
        starter.execute(() -> startConsuming("kafka", "questions", cluster::requireTopics));
        settings.optionalTopics()
                .forEach(topic -> starter.execute(
                        () -> startConsuming("kafka-" + topic, topic, () -> cluster.requireOptionalTopic(topic))));
    }

    private void startConsuming(String route, String topic, Runnable requireTopics) {
        FailureLog failures = new FailureLog(Consumption.class, "Records from " + settings.topic(topic) + " wait");
        // An interruption only ends the wait, and the next try then sees that the server is stopping.
        new Retries(Integer.MAX_VALUE, Duration.ofSeconds(2), wait -> LockSupport.parkNanos(wait.toNanos()))
                .repeat(started -> !started && !starter.isShutdown(), () -> {
                    try {
                        requireTopics.run();
                        camel.getRouteController().startRoute(route);
                        health.started(topic);
                        return true;
                    } catch (Exception e) {
                        health.cannotStart(topic, Problem.rootMessage(e));
                        failures.report(Problem.rootMessage(e));
                        return false;
                    }
                });
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        starter.shutdownNow();
    }
}
