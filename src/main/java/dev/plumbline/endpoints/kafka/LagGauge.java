package dev.plumbline.endpoints.kafka;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** The consumer lag, and whether the broker answers, as metrics. They are asked for in the background, so that a broker that is down cannot stall a scrape. */
@Component
class LagGauge implements MeterBinder, AutoCloseable {
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(Threads.daemons("lag"));
    private final Broker broker;
    private volatile double lag = Double.NaN;
    private volatile boolean down;

    LagGauge(Cluster cluster) {
        this.broker = cluster.clients();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // a failure shows as NaN
    public void bindTo(MeterRegistry registry) {
        Gauge.builder("plumbline.consumer.lag", () -> lag)
                .description("Questions on Kafka that have no committed answer")
                .register(registry);
        Gauge.builder("plumbline.broker.down", () -> down ? 1 : 0)
                .description("1 while Kafka cannot be used")
                .register(registry);
        thread.scheduleWithFixedDelay(this::refresh, 1, 10, TimeUnit.SECONDS);
    }

    private void refresh() {
        try {
            lag = (double) broker.lag();
            down = false;
        } catch (Problem failure) {
            down = true;
            lag = Double.NaN;
        }
    }

    @Override
    public void close() {
        Threads.stop(thread);
    }
}
