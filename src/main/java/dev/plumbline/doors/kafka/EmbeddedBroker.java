package dev.plumbline.doors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Ports;
import dev.plumbline.base.Problem;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** A one-node KRaft Kafka in this JVM, on loopback, with its log in the data folder. */
final class EmbeddedBroker implements AutoCloseable {
    private static final String LOOPBACK = "127.0.0.1";

    private final String address;
    private final KafkaRaftServer server;

    /** {@code extra} goes over the broker's settings. */
    EmbeddedBroker(Path folder, int wantedPort, Map<String, String> extra) {
        address = LOOPBACK + ":" + Ports.require(LOOPBACK, wantedPort, "Kafka", "--kafka-port");
        String controller;
        do {
            controller = LOOPBACK + ":" + Ports.require(LOOPBACK, 0, "Kafka's controller", "--kafka-port");
        } while (controller.equals(address));
        if (!Files.exists(folder.resolve("meta.properties"))) {
            format(folder);
        }
        Properties config = new Properties();
        config.putAll(Map.of(
                "process.roles",
                "broker,controller",
                "node.id",
                "1",
                "listeners",
                "PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                "advertised.listeners",
                "PLAINTEXT://" + address,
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
        server = new KafkaRaftServer(KafkaConfig.fromProps(config, false), Time.SYSTEM);
        server.startup();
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
        server.shutdown();
        server.awaitShutdown();
    }
}
