package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Which records the documents topic holds for each path, so that a dead letter is not replayed over a newer one. */
final class DocumentHistory {
    private static final Pattern ORIGIN = Pattern.compile(".*\\.documents-(\\d+)@(\\d+)");

    /** A record's place on the documents topic. */
    record Position(int partition, long offset) {
        /** Where a dead letter came from; empty unless it is a document's. */
        static Optional<Position> of(String originHeader) {
            return Optional.of(ORIGIN.matcher(originHeader))
                    .filter(Matcher::matches)
                    .map(origin -> new Position(Integer.parseInt(origin.group(1)), Long.parseLong(origin.group(2))));
        }
    }

    private record Version(String path, Position position, long timestamp) {
        /** Producers choose partitions in different ways, so one path's records may lie on several. */
        boolean isAfter(Version other) {
            return position.partition() == other.position.partition()
                    ? position.offset() > other.position.offset()
                    : timestamp >= other.timestamp;
        }
    }

    private final Map<Position, Version> byPosition = new HashMap<>();
    private final Map<String, List<Version>> byPath = new HashMap<>();

    private DocumentHistory() {}

    static DocumentHistory read(Broker broker) {
        DocumentHistory history = new DocumentHistory();
        try (KafkaConsumer<byte[], byte[]> consumer = broker.reader("documents", Map.of())) {
            Broker.poll(consumer, consumer.endOffsets(consumer.assignment()), record -> {
                Version version = new Version(
                        record.key() == null
                                ? ""
                                : Normalizer.normalize(new String(record.key(), UTF_8), Normalizer.Form.NFC),
                        new Position(record.partition(), record.offset()),
                        record.timestamp());
                history.byPosition.put(version.position(), version);
                history.byPath
                        .computeIfAbsent(version.path(), first -> new ArrayList<>())
                        .add(version);
                return true;
            });
        }
        return history;
    }

    /** False once the broker has dropped the record, and so perhaps newer ones too. */
    boolean reaches(Position position) {
        return byPosition.containsKey(position);
    }

    boolean hasNewer(Position position) {
        Version version = requireNonNull(byPosition.get(position));
        return byPath.getOrDefault(version.path(), List.of()).stream().anyMatch(other -> other.isAfter(version));
    }
}
