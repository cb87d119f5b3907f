package dev.plumbline.endpoints.kafka;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.base.Problem;
import dev.plumbline.db.DataFolder;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.records.AuditSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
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

    private static final String SIZE = "max.message.bytes";
    private static final String MANAGED_LIMIT = String.valueOf(8 << 20);

    static final List<String> TOPICS =
            List.of("questions", "answers", "audit", "dead-letters", "documents", "observations");

    private final KafkaSettings settings;
    private final Duration compaction;
    private final @Nullable EmbeddedBroker broker;
    private final Broker clients;
    private volatile boolean topicsExist;

    Cluster(KafkaSettings settings, DataFolder data, AuditSettings audit, HttpSettings http, OidcSettings oidc) {
        this.compaction = audit.compaction();
        this.settings = settings;
        String servers = settings.cluster().orElse("");
        if (servers.isEmpty()) {
            // The topics hold every answer and take any document, so they are as closed as the server is.
            String password = http.isGuarded(oidc) ? UUID.randomUUID().toString() : null;
            broker = new EmbeddedBroker(
                    data.root().resolve("kafka"),
                    settings.port(),
                    password == null ? Map.of() : BrokerLogin.ofBroker(password, http.adminSecrets()));
            clients = new Broker(broker.address(), settings, password);
            requireTopics();
            configure(topic("audit"));
            create(settings.optionalTopics().toArray(String[]::new));
        } else if (Arrays.stream(servers.split(","))
                .allMatch(server -> server.strip().matches("\\S+:\\d{1,5}"))) {
            broker = null;
            clients = new Broker(servers, settings);
            LoggerFactory.getLogger(Cluster.class)
                    .info("Answers and audit records are sent to the Kafka cluster at {}", servers);
        } else {
            throw Problem.setup("plumbline.kafka.bootstrap-servers is \"" + servers
                    + "\", but must be host:port, or several with commas between.");
        }
    }

    public String address() {
        return clients.address();
    }

    /** How Plumbline's own clients reach it. */
    public Broker clients() {
        return clients;
    }

    /** Creates the topics that are missing. Nothing is sent before this, or the broker would create them its own way. */
    public final void requireTopics() {
        if (!topicsExist) {
            create("questions", "answers", "audit", "dead-letters");
            topicsExist = true;
        }
    }

    /** Apart from the others, so that a cluster which forbids this topic still takes questions. */
    final void requireOptionalTopic(String name) {
        create(name);
    }

    /** On the embedded broker, which has no administrator, a missing one is created. */
    void requireReplyTopic(String name) {
        if (broker != null) {
            create(Stream.of(new NewTopic(name, 1, (short) 1)));
        }
        clients.withAdmin(Broker.TIMEOUT, admin -> {
            try {
                return admin.describeTopics(List.of(name)).allTopicNames().get();
            } catch (ExecutionException e) {
                throw ReplyTopics.refusal(e).orElseThrow(() -> e);
            }
        });
    }

    /** The embedded broker has no administrator, so a changed setting reaches its topic at the next start. */
    private void configure(NewTopic topic) {
        List<AlterConfigOp> changes = topic.configs().entrySet().stream()
                .map(each ->
                        new AlterConfigOp(new ConfigEntry(each.getKey(), each.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        clients.withAdmin(
                Broker.TIMEOUT.multipliedBy(6),
                admin -> admin.incrementalAlterConfigs(
                                Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic.name()), changes))
                        .all()
                        .thenApply(done -> true)
                        .get());
    }

    /** A null value erases a record only on a topic that is compacted. */
    private Map<String, String> compacted() {
        return Map.of(
                "cleanup.policy", "compact,delete", "max.compaction.lag.ms", String.valueOf(compaction.toMillis()));
    }

    private void create(String... names) {
        create(Stream.of(names).map(this::topic));
    }

    private void create(Stream<NewTopic> wanted) {
        clients.withAdmin(Broker.TIMEOUT.multipliedBy(broker == null ? 1 : 6), admin -> {
            Set<String> existing = admin.listTopics().names().get();
            List<NewTopic> missing =
                    wanted.filter(topic -> !existing.contains(topic.name())).toList();
            for (NewTopic topic : missing) {
                create(admin, topic);
            }
            return missing;
        });
    }

    /** A managed cluster may refuse a record size. Then the topic gets the size that such clusters allow, or else their default. */
    private static void create(Admin admin, NewTopic topic) throws ExecutionException, InterruptedException {
        try {
            admin.createTopics(List.of(topic)).all().get();
        } catch (ExecutionException e) {
            String size = topic.configs() == null ? null : topic.configs().get(SIZE);
            if (size != null
                    && (e.getCause() instanceof PolicyViolationException
                            || e.getCause() instanceof InvalidConfigurationException
                            || e.getCause() instanceof InvalidRequestException)) {
                LoggerFactory.getLogger(Cluster.class)
                        .warn(
                                "Kafka refuses records of {} bytes on {}, so a smaller limit is asked for.",
                                size,
                                topic.name());
                create(admin, topic.configs(size.equals(MANAGED_LIMIT) ? Map.of() : Map.of(SIZE, MANAGED_LIMIT)));
            } else if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }

    private NewTopic topic(String name) {
        NewTopic topic = new NewTopic(
                settings.topic(name), Optional.of(settings.partitions()), Optional.ofNullable(settings.replicas()));
        if (name.equals("audit")) {
            return topic.configs(compacted());
        }
        if (name.equals("documents")) {
            return topic.configs(Map.of(SIZE, String.valueOf(LARGEST_DOCUMENT)));
        }
        // An answer carries its question's key and headers, which may themselves fill most of a record.
        return name.equals("dead-letters") || name.equals("answers")
                ? topic.configs(Map.of(SIZE, String.valueOf(LARGEST_DEAD_LETTER)))
                : topic;
    }

    @Override
    public Health health() {
        try {
            clients.requireUp();
            return Health.up()
                    .withDetail("address", address())
                    .withDetail("embedded", broker != null)
                    .withDetail("login", clients.password() != null)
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
