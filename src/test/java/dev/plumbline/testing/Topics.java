package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A Kafka client of the tests' own. */
public final class Topics implements AutoCloseable {
    private final Map<String, Object> config;
    private final KafkaProducer<byte[], byte[]> producer;

    public Topics(String address) {
        this(address, Map.of());
    }

    /** For the embedded broker of a server with keys. */
    public Topics(String address, String key) {
        this(address, login(key));
    }

    private Topics(String address, Map<String, Object> login) {
        config = new HashMap<>(login);
        config.putAll(Map.of(
                "bootstrap.servers",
                address,
                "fetch.max.wait.ms",
                10,
                "compression.type",
                "gzip",
                "max.request.size",
                8 << 20));
        producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    public static Map<String, Object> login(String key) {
        return Map.of(
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"plumbline\" password=\""
                        + key + "\";");
    }

    public static JsonNode json(ConsumerRecord<String, byte[]> record) {
        return Fields.tree(new String(record.value(), UTF_8));
    }

    public static Map<String, String> headers(ConsumerRecord<String, byte[]> record) {
        return Arrays.stream(record.headers().toArray())
                .collect(Collectors.toMap(header -> header.key(), header -> new String(header.value(), UTF_8)));
    }

    public void ask(String key, byte[] value, String... headers) throws Exception {
        send("questions", key, value, headers);
    }

    public void send(String topic, String key, byte[] value, String... headers) throws Exception {
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>("plumbline." + topic, key == null ? null : key.getBytes(UTF_8), value);
        for (int i = 0; i < headers.length; i += 2) {
            record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
        }
        producer.send(record).get();
    }

    /** Everything now on the topic whose key starts with the prefix. */
    public List<ConsumerRecord<String, byte[]>> read(String topic, String keyPrefix) {
        try (KafkaConsumer<String, byte[]> consumer =
                new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor("plumbline." + topic).stream()
                    .map(each -> new TopicPartition(each.topic(), each.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<String, byte[]>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(50)).forEach(records::add);
            }
            return records.stream()
                    .filter(record -> record.key() != null && record.key().startsWith(keyPrefix))
                    .toList();
        }
    }

    public ConsumerRecord<String, byte[]> awaitOne(String topic, String key) {
        List<ConsumerRecord<String, byte[]>> records =
                await().atMost(Duration.ofMinutes(1)).until(() -> read(topic, key), found -> !found.isEmpty());
        assertThat(records).hasSize(1);
        return records.get(0);
    }

    public Set<String> names() throws Exception {
        try (Admin admin = Admin.create(config)) {
            return admin.listTopics().names().get();
        }
    }

    /** The questions not yet committed. */
    public long lag() throws Exception {
        try (Admin admin = Admin.create(config)) {
            long committed =
                    admin.listConsumerGroupOffsets("plumbline").partitionsToOffsetAndMetadata().get().values().stream()
                            .mapToLong(OffsetAndMetadata::offset)
                            .sum();
            return read("questions", "").size() - committed;
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
