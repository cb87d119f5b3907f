package dev.plumbline.endpoints.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.base.Disk;
import dev.plumbline.db.DataFolder;
import dev.plumbline.db.DataSettings;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.Topics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.mock.env.MockEnvironment;

@Tag("slow")
class BrokerFaultsTest {
    /** As on MSK Serverless. */
    public static final class EightMegabytes implements CreateTopicPolicy {
        @Override
        public void validate(RequestMetadata topic) {
            if (Integer.parseInt(topic.configs().getOrDefault("max.message.bytes", "0")) > 8 << 20) {
                throw new PolicyViolationException("max.message.bytes is over the limit");
            }
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    @Test
    void topicsFitAManagedClusterAndABrokerThatCannotWriteComesBackWithItsRecords() throws Exception {
        Path log = Samples.folder().resolve("kafka");
        Path aside = log.resolveSibling("aside");
        try (EmbeddedBroker embedded = new EmbeddedBroker(
                        log, 0, Map.of("create.topic.policy.class.name", EightMegabytes.class.getName()));
                DataFolder data =
                        new DataFolder(new DataSettings(Samples.folder().toString()))) {
            Binder binder =
                    Binder.get(new MockEnvironment().withProperty("kafka.bootstrap-servers", embedded.address()));
            KafkaSettings settings = binder.bindOrCreate("kafka", KafkaSettings.class);
            Cluster cluster = new Cluster(
                    settings,
                    data,
                    binder.bindOrCreate("audit", AuditSettings.class),
                    binder.bindOrCreate("http", HttpSettings.class),
                    binder.bindOrCreate("oidc", OidcSettings.class));
            Topics topics = new Topics(embedded.address());
            cluster.requireTopics();
            topics.send("dead-letters", "kept", new byte[1]);
            ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, "plumbline.dead-letters");
            String limit = new Broker(embedded.address(), settings)
                    .withAdmin(
                            Broker.TIMEOUT,
                            admin -> admin.describeConfigs(List.of(topic))
                                    .all()
                                    .get()
                                    .get(topic)
                                    .get("max.message.bytes")
                                    .value());
            assertThat(limit).isEqualTo("8388608");

            Files.move(log, aside); // its next checkpoint fails, as on a full disk
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> cluster.health().getStatus().getCode().equals("DOWN"));
            Disk.delete(log);
            Files.move(aside, log);

            await().atMost(Duration.ofMinutes(2))
                    .until(() -> cluster.health().getStatus().getCode().equals("UP"));
            topics.awaitOne("dead-letters", "kept");
        }
    }
}
