package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.Given;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.util.function.SingletonSupplier;

/** Sends dead letters again to the topics that they came from. A consumer group of its own remembers how far that has come. */
public final class Replay {
    /** Of the letters, {@code outdated} were left because a newer record of their document had come, and {@code refused} could not be sent. */
    public record Result(int letters, int outdated, int refused) {}

    private enum Fate {
        SENT,
        OUTDATED,
        REFUSED
    }

    private Replay() {}

    /** Only the letters that are there at the start, so one that fails again is not chased for ever. */
    public static Result run(Broker broker, boolean all, boolean dryRun, Consumer<String> out) {
        Map<String, Object> config = broker.config();
        config.putAll(Map.of("max.request.size", Cluster.LARGEST_DEAD_LETTER, "compression.type", "gzip"));
        List<Fate> fates = new ArrayList<>();
        Supplier<DocumentHistory> history = SingletonSupplier.of(() -> DocumentHistory.read(broker));
        try (KafkaConsumer<byte[], byte[]> consumer = broker.reader(
                        "dead-letters", Map.of("group.id", broker.settings().group() + "-replay"));
                KafkaProducer<byte[], byte[]> producer =
                        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            if (all) {
                consumer.seekToBeginning(ends.keySet());
            }
            Broker.poll(consumer, ends, letter -> {
                out.accept(letter.partition() + "@" + letter.offset() + " " + describe(letter));
                Optional<DocumentHistory.Position> document =
                        DocumentHistory.Position.of(header(letter, KafkaEndpoint.ORIGIN));
                if (document.isPresent() && !history.get().reaches(document.get())) {
                    out.accept(
                            "  not sent: the documents topic no longer shows whether a newer version came. Send the document again yourself.");
                    fates.add(Fate.REFUSED);
                } else if (document.isPresent() && history.get().hasNewer(document.get())) {
                    out.accept("  not sent: a newer version or a deletion came meanwhile, and stays");
                    fates.add(Fate.OUTDATED);
                } else {
                    fates.add(
                            dryRun || send(producer, broker, letter, document.isPresent(), out)
                                    ? Fate.SENT
                                    : Fate.REFUSED);
                }
                if (!dryRun) {
                    consumer.commitSync(Map.of(
                            new TopicPartition(letter.topic(), letter.partition()),
                            new OffsetAndMetadata(letter.offset() + 1)));
                }
                return true;
            });
        } catch (KafkaException e) {
            throw broker.unusable(e);
        }
        return new Result(
                fates.size(), Collections.frequency(fates, Fate.OUTDATED), Collections.frequency(fates, Fate.REFUSED));
    }

    private static boolean send(
            KafkaProducer<byte[], byte[]> producer,
            Broker broker,
            ConsumerRecord<byte[], byte[]> letter,
            boolean isDocument,
            Consumer<String> out) {
        String topic = broker.settings()
                .topic(isDocument ? "documents" : isObservation(letter) ? "observations" : "questions");
        ProducerRecord<byte[], byte[]> again = new ProducerRecord<>(topic, letter.key(), letter.value());
        (isDocument ? Given.NAMES : KafkaEndpoint.ECHOED)
                .forEach(name -> letter.headers().headers(name).forEach(again.headers()::add));
        try {
            producer.send(again).get();
            return true;
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof RecordTooLargeException)) {
                throw broker.unusable(e);
            }
            out.accept("  not sent: it is too large for " + topic);
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        }
    }

    private static boolean isObservation(ConsumerRecord<byte[], byte[]> letter) {
        return header(letter, KafkaEndpoint.ORIGIN).matches(".*\\.observations-\\d+@\\d+");
    }

    private static String describe(ConsumerRecord<byte[], byte[]> letter) {
        return (letter.key() == null ? "(no key)" : new String(letter.key(), UTF_8)) + ": "
                + header(letter, KafkaEndpoint.ERROR);
    }

    /** Empty where the letter has none. */
    private static String header(ConsumerRecord<byte[], byte[]> letter, String name) {
        return Optional.ofNullable(letter.headers().lastHeader(name))
                .map(header -> new String(header.value(), UTF_8))
                .orElse("");
    }
}
