package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Ports;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Exit;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A one-node KRaft Kafka in this JVM, on loopback, with its log in the data folder. Where Kafka would end the JVM,
 * as on a full disk, the broker alone stops, and starts again when there is room. */
final class EmbeddedBroker implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private static final Duration RESTART_EVERY = Duration.ofSeconds(2);
    private static final Duration SHUTDOWN_TIME = Duration.ofSeconds(10);
    private static final long ROOM_TO_START = 20 << 20;

    /** Each thread of a broker inherits the flag that says whether it has failed. */
    private static final ThreadLocal<AtomicBoolean> FAILED = new InheritableThreadLocal<>();

    static {
        Exit.Procedure stopBroker = (status, message) -> {
            Optional.ofNullable(FAILED.get()).ifPresent(failed -> failed.set(true));
            throw new KafkaException("the broker cannot use its log folder");
        };
        Exit.setHaltProcedure(stopBroker);
        Exit.setExitProcedure(stopBroker);
    }

    private final FailureLog failures = new FailureLog(EmbeddedBroker.class, "The embedded broker is down");
    private final ScheduledExecutorService supervisor =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("broker"));
    private final Properties config = new Properties();
    private final Path folder;
    private final String address;
    private AtomicBoolean failed = new AtomicBoolean();
    private @Nullable KafkaRaftServer server;

    /** {@code extra} goes over the broker's settings. */
    @SuppressWarnings("FutureReturnValueIgnored") // a restart reports its own failure
    EmbeddedBroker(Path folder, int wantedPort, Map<String, String> extra) {
        this.folder = folder;
        address = LOOPBACK + ":" + Ports.require(LOOPBACK, wantedPort, "Kafka", "--kafka-port");
        String controller;
        do {
            controller = LOOPBACK + ":" + Ports.require(LOOPBACK, 0, "Kafka's controller", "--kafka-port");
        } while (controller.equals(address));

        config.putAll(Map.of(
                "process.roles",
                "broker,controller",
                "node.id",
                "1",
                "listeners",
                "CLIENTS://" + address + ",CONTROLLER://" + controller,
                "advertised.listeners",
                "CLIENTS://" + address,
                "inter.broker.listener.name",
                "CLIENTS",
                "listener.security.protocol.map",
                "CLIENTS:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "controller.listener.names",
                "CONTROLLER",
                "controller.quorum.voters",
                "1@" + controller,
                "log.dirs",
                folder.toString()));
        config.putAll(Map.of(
                "offsets.topic.replication.factor", "1",
                "offsets.topic.num.partitions", "1",
                "transaction.state.log.replication.factor", "1",
                "transaction.state.log.min.isr", "1",
                "group.initial.rebalance.delay.ms", "0",
                "log.cleaner.dedupe.buffer.size", "8388608",
                // After a crash, the controller waits this long for the old process before it accepts the new one.
                "broker.session.timeout.ms", "2000",
                "broker.heartbeat.interval.ms", "500"));
        config.putAll(extra);
        start();
        supervisor.scheduleWithFixedDelay(
                this::restartIfFailed, RESTART_EVERY.toMillis(), RESTART_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void start() {
        if (!Files.exists(folder.resolve("meta.properties"))) {
            format(folder);
        }
        failed = new AtomicBoolean();
        FAILED.set(failed);
        try {
            server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
            server.startup();
        } finally {
            FAILED.remove();
        }
    }

    private synchronized void restartIfFailed() {
        if (!failed.get()) {
            return;
        }
        failures.report("it cannot write to " + folder + ". It starts again once it can; is the disk full?");
        stop();
        try {
            if (Files.getFileStore(folder).getUsableSpace() >= ROOM_TO_START) {
                start();
                failures.clear();
                LoggerFactory.getLogger(EmbeddedBroker.class).info("The embedded broker is up again.");
            }
        } catch (Exception stillFailing) {
            failed.set(true);
        }
    }

    /** A broker whose controller has failed would wait for it for minutes. An interrupt ends that wait. */
    private synchronized void stop() {
        KafkaRaftServer old = server;
        server = null;
        if (old != null) {
            Thread stopping = Threads.daemons("broker-stop").newThread(old::shutdown);
            stopping.start();
            Uninterruptibles.joinUninterruptibly(stopping, SHUTDOWN_TIME);
            if (failed.get()) {
                stopping.interrupt();
            }
            Uninterruptibles.joinUninterruptibly(stopping, SHUTDOWN_TIME.multipliedBy(3));
        }
    }

    private static void format(Path folder) {
        try (PrintStream silence = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8)) {
            new Formatter()
                    .setPrintStream(silence)
                    .setNodeId(1)
                    .setClusterId(Uuid.randomUuid().toString())
                    .addDirectory(folder.toString())
                    .setMetadataLogDirectory(folder.toString())
                    .setControllerListenerName("CONTROLLER")
                    .run();
        } catch (Exception e) {
            throw new Problem(
                    Problem.Kind.SETUP, "The embedded broker cannot use " + folder + ": " + Problem.rootMessage(e), e);
        }
    }

    String address() {
        return address;
    }

    @Override
    public void close() {
        supervisor.shutdown();
        stop();
    }
}
