package dev.plumbline.endpoints.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's address, and plain clients of it.
 *
 * @param password for the embedded broker, where that asks for a login
 */
public record Broker(
        String address, KafkaSettings settings, @Nullable String password) {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    interface AdminWork<T> {
        T with(Admin admin) throws ExecutionException, InterruptedException;
    }

    public Broker(String address, KafkaSettings settings) {
        this(address, settings, null);
    }

    /** What every client is given, beside the address. */
    public Map<String, Object> properties() {
        Map<String, Object> properties = new HashMap<>(settings.properties());
        properties.putAll(password == null ? Map.of() : BrokerLogin.ofClient(password));
        return properties;
    }

    @Override
    public String toString() {
        return "Broker[" + address + "]";
    }

    Map<String, Object> config() {
        Map<String, Object> config = properties();
        config.put("bootstrap.servers", address);
        return config;
    }

    public void requireUp() {
        withAdmin(TIMEOUT, admin -> admin.describeCluster().clusterId().get());
    }

    <T> T withAdmin(Duration patience, AdminWork<T> work) {
        Map<String, Object> config = config();
        config.putAll(Map.of(
                "default.api.timeout.ms", (int) patience.toMillis(), "request.timeout.ms", (int) TIMEOUT.toMillis()));
        try (Admin admin = Admin.create(config)) {
            return work.with(admin);
        } catch (ExecutionException | KafkaException e) {
            throw unusable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        }
    }

    /** A consumer of all of the topic's partitions, which shares them with nobody. */
    KafkaConsumer<byte[], byte[]> reader(String topic, Map<String, Object> extra) {
        requireUp();
        Map<String, Object> config = config();
        config.putAll(extra);
        config.putAll(Map.of(
                "allow.auto.create.topics", false, "enable.auto.commit", false, "auto.offset.reset", "earliest"));
        KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(consumer.partitionsFor(settings.topic(topic)).stream()
                .map(each -> new TopicPartition(each.topic(), each.partition()))
                .toList());
        if (consumer.assignment().isEmpty()) {
            consumer.close();
            throw Problem.setup("Kafka at " + address + " has no topic " + settings.topic(topic)
                    + ". Check plumbline.kafka.topic-prefix.");
        }
        return consumer;
    }

    /** Hands over audit records until the reader returns false or, unless {@code follow}, there are no more. */
    public void readAudit(boolean fromStart, boolean follow, Runnable ready, Predicate<JsonNode> reader) {
        try (KafkaConsumer<byte[], byte[]> consumer = reader("audit", Map.of())) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            if (!fromStart) {
                ends.forEach(consumer::seek);
            }
            ready.run();
            poll(
                    consumer,
                    follow ? null : ends,
                    record -> record.value() == null || reader.test(parsed(record.value())));
        }
    }

    /** Hands over records until the reader returns false. With end offsets, only the records before them. */
    static void poll(
            KafkaConsumer<byte[], byte[]> consumer,
            @Nullable Map<TopicPartition, Long> ends,
            Predicate<ConsumerRecord<byte[], byte[]>> reader) {
        while (ends == null
                || ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(250))) {
                boolean wanted = ends == null
                        || record.offset()
                                < ends.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L);
                if (wanted && !reader.test(record)) {
                    return;
                }
            }
        }
    }

    /** The questions that the consumer group has not yet committed. */
    long lag() {
        return withAdmin(TIMEOUT, admin -> {
            String topic = settings.topic("questions");
            List<TopicPartition> partitions =
                    requireNonNull(admin.describeTopics(List.of(topic))
                                    .allTopicNames()
                                    .get()
                                    .get(topic))
                            .partitions()
                            .stream()
                            .map(each -> new TopicPartition(topic, each.partition()))
                            .toList();
            Map<TopicPartition, OffsetAndMetadata> committed = admin.listConsumerGroupOffsets(settings.group())
                    .partitionsToOffsetAndMetadata()
                    .get();
            ListOffsetsResult starts =
                    admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> OffsetSpec.earliest())));
            ListOffsetsResult ends =
                    admin.listOffsets(partitions.stream().collect(toMap(each -> each, each -> OffsetSpec.latest())));
            long lag = 0;
            for (TopicPartition partition : partitions) {
                OffsetAndMetadata done = committed.get(partition);
                lag += Math.max(
                        0,
                        ends.partitionResult(partition).get().offset()
                                - Math.max(
                                        starts.partitionResult(partition).get().offset(),
                                        done == null ? 0 : done.offset()));
            }
            return lag;
        });
    }

    private static JsonNode parsed(byte[] value) {
        try {
            return Json.MAPPER.readTree(value);
        } catch (IOException notOurs) {
            return Json.MAPPER.missingNode();
        }
    }

    Problem unusable(Exception failure) {
        List<Throwable> causes = Problem.causes(failure);
        String why = Problem.rootMessage(failure);
        String fix = "Start it, or correct plumbline.kafka.bootstrap-servers.";
        if (causes.stream().anyMatch(org.apache.kafka.common.errors.AuthorizationException.class::isInstance)) {
            fix = "Have the topics " + settings.topic("*")
                    + " created, and this user allowed to read and write them and to use the groups " + settings.group()
                    + " and " + settings.group() + "-documents.";
        } else if (causes.stream().anyMatch(org.apache.kafka.common.errors.AuthenticationException.class::isInstance)
                || failure instanceof KafkaException) {
            fix = password == null
                    ? "Check plumbline.kafka.properties and plumbline.kafka.bootstrap-servers."
                    : "The embedded broker takes only a key with the role admin.";
            // A complaint about this setting quotes from it, and it holds the password.
            boolean jaas = causes.stream()
                    .flatMap(cause -> Arrays.stream(cause.getStackTrace()))
                    .anyMatch(frame -> frame.getClassName().endsWith("JaasConfig"));
            why = jaas ? "sasl.jaas.config is malformed" : why;
        }
        return new Problem(Problem.Kind.UNAVAILABLE, "Kafka at " + address + " cannot be used (" + why + "). " + fix);
    }
}
