package dev.plumbline.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A cluster's address, and plain clients of it. */
public record Broker(String address, KafkaSettings settings) {
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    interface AdminWork<T> {
        T with(Admin admin) throws ExecutionException, InterruptedException;
    }

    Map<String, Object> config() {
        Map<String, Object> config = new HashMap<>(settings.properties());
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

    /** A consumer of all of the topic's partitions, outside any group. */
    KafkaConsumer<byte[], byte[]> reader(String topic) {
        requireUp();
        Map<String, Object> config = config();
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
        try (KafkaConsumer<byte[], byte[]> consumer = reader("audit")) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            if (!fromStart) {
                ends.forEach(consumer::seek);
            }
            ready.run();
            while (follow
                    || ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(250))) {
                    if (record.value() != null && !reader.test(parsed(record.value()))) {
                        return;
                    }
                }
            }
        }
    }

    private static JsonNode parsed(byte[] value) {
        try {
            return Json.MAPPER.readTree(value);
        } catch (IOException notOurs) {
            return Json.MAPPER.missingNode();
        }
    }

    Problem unusable(Exception failure) {
        return new Problem(
                Problem.Kind.UNAVAILABLE,
                "Kafka at " + address + " cannot be used (" + Problem.rootMessage(failure)
                        + "). Start it, or correct plumbline.kafka.bootstrap-servers.");
    }
}
