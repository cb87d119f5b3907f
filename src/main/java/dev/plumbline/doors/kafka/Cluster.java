package dev.plumbline.doors.kafka;

import dev.plumbline.base.Problem;
import dev.plumbline.db.DataFolder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.TopicExistsException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** The Kafka that Plumbline uses, embedded or not, and the topics on it. */
@Component("cluster")
public class Cluster implements AutoCloseable, HealthIndicator {
    /** A dead letter holds any record whole, even one that was compressed to fit its own topic. */
    static final int LARGEST_DEAD_LETTER = 32 << 20;

    static final int LARGEST_DOCUMENT = LARGEST_DEAD_LETTER - (1 << 20);

    private final KafkaSettings settings;
    private final @Nullable EmbeddedBroker broker;
    private final String address;
    private volatile boolean topicsExist;

    Cluster(KafkaSettings settings, DataFolder data) {
        this.settings = settings;
        String servers = settings.cluster().orElse("");
        if (servers.isEmpty()) {
            broker = new EmbeddedBroker(data.root().resolve("kafka"), settings.port(), Map.of());
            address = broker.address();
            requireTopics();
            if (settings.documents()) {
                requireDocumentsTopic();
            }
        } else if (Arrays.stream(servers.split(","))
                .allMatch(server -> server.strip().matches("\\S+:\\d{1,5}"))) {
            broker = null;
            address = servers;
            LoggerFactory.getLogger(Cluster.class)
                    .info("Answers and audit records are sent to the Kafka cluster at {}", address);
        } else {
            throw Problem.setup("plumbline.kafka.bootstrap-servers is \"" + servers
                    + "\", but must be host:port, or several with commas between.");
        }
    }

    public String address() {
        return address;
    }

    /** Creates the topics that are missing. Nothing is sent before this, or the broker would create them its own way. */
    public final void requireTopics() {
        if (!topicsExist) {
            create("questions", "answers", "audit", "dead-letters");
            topicsExist = true;
        }
    }

    /** Apart from the others, so that a cluster which forbids this topic still takes questions. */
    final void requireDocumentsTopic() {
        create("documents");
    }

    private void create(String... names) {
        new Broker(address, settings).withAdmin(Broker.TIMEOUT.multipliedBy(broker == null ? 1 : 6), admin -> {
            Set<String> existing = admin.listTopics().names().get();
            List<NewTopic> missing = Stream.of(names)
                    .map(this::topic)
                    .filter(topic -> !existing.contains(topic.name()))
                    .toList();
            for (Future<Void> creation : admin.createTopics(missing).values().values()) {
                try {
                    creation.get();
                } catch (ExecutionException e) {
                    if (!(e.getCause() instanceof TopicExistsException)) {
                        throw e;
                    }
                }
            }
            return missing;
        });
    }

    private NewTopic topic(String name) {
        NewTopic topic = new NewTopic(
                settings.topic(name), Optional.of(settings.partitions()), Optional.ofNullable(settings.replicas()));
        if (name.equals("documents")) {
            return topic.configs(Map.of("max.message.bytes", String.valueOf(LARGEST_DOCUMENT)));
        }
        // An answer carries its question's key and headers, which may themselves fill most of a record.
        return name.equals("dead-letters") || name.equals("answers")
                ? topic.configs(Map.of("max.message.bytes", String.valueOf(LARGEST_DEAD_LETTER)))
                : topic;
    }

    @Override
    public Health health() {
        try {
            new Broker(address, settings).requireUp();
            return Health.up()
                    .withDetail("address", address)
                    .withDetail("embedded", broker != null)
                    .build();
        } catch (Problem down) {
            return Health.down().withDetail("error", down.detail()).build();
        }
    }

    @Override
    public void close() {
        if (broker != null) {
            broker.close();
        }
    }
}
