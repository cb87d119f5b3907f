package dev.plumbline.doors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends dead letters to the questions topic again. A consumer group of its own remembers how far that has come. */
public final class Replay {
    public record Result(int letters, int refused) {}

    private Replay() {}

    /** Only the letters that are there at the start, so one that fails again is not chased for ever. */
    public static Result run(Broker broker, boolean all, boolean dryRun, Consumer<String> out) {
        Map<String, Object> config = broker.config();
        config.putAll(Map.of("max.request.size", Cluster.LARGEST_DEAD_LETTER, "compression.type", "gzip"));
        int letters = 0;
        int refused = 0;
        try (KafkaConsumer<byte[], byte[]> consumer = broker.reader(
                        "dead-letters", Map.of("group.id", broker.settings().group() + "-replay"));
                KafkaProducer<byte[], byte[]> producer =
                        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            if (all) {
                consumer.seekToBeginning(ends.keySet());
            }
            while (Broker.hasMore(consumer, ends)) {
                for (ConsumerRecord<byte[], byte[]> letter : consumer.poll(Duration.ofMillis(250))) {
                    TopicPartition partition = new TopicPartition(letter.topic(), letter.partition());
                    if (letter.offset() < ends.getOrDefault(partition, 0L)) {
                        letters++;
                        out.accept(letter.partition() + "@" + letter.offset() + " " + describe(letter));
                        if (!dryRun) {
                            refused += send(producer, broker.settings().topic("questions"), letter, out) ? 0 : 1;
                            consumer.commitSync(Map.of(partition, new OffsetAndMetadata(letter.offset() + 1)));
                        }
                    }
                }
            }
        } catch (ExecutionException | KafkaException e) {
            throw broker.unusable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        }
        return new Result(letters, refused);
    }

    private static boolean send(
            KafkaProducer<byte[], byte[]> producer,
            String topic,
            ConsumerRecord<byte[], byte[]> letter,
            Consumer<String> out)
            throws ExecutionException, InterruptedException {
        ProducerRecord<byte[], byte[]> question = new ProducerRecord<>(topic, letter.key(), letter.value());
        KafkaDoor.ECHOED.forEach(name -> letter.headers().headers(name).forEach(question.headers()::add));
        try {
            producer.send(question).get();
            return true;
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof RecordTooLargeException)) {
                throw e;
            }
            out.accept("  not sent: it is too large for " + topic);
            return false;
        }
    }

    private static String describe(ConsumerRecord<byte[], byte[]> letter) {
        org.apache.kafka.common.header.Header error = letter.headers().lastHeader("plumbline.error");
        return (letter.key() == null ? "(no key)" : new String(letter.key(), UTF_8)) + ": "
                + (error == null ? "" : new String(error.value(), UTF_8));
    }
}
