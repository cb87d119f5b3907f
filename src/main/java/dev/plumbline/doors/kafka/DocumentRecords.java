package dev.plumbline.doors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.text.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies the records of the documents topic. The key is the path, and the value the file's bytes, or null to delete it. */
@Component("documentRecords")
public class DocumentRecords {
    static final List<String> HEADERS = List.of("tags", "groups");

    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private final DocumentService documents;
    private final Duration patience;

    DocumentRecords(DocumentService documents, KafkaSettings settings) {
        this.documents = documents;
        this.patience =
                Collections.min(List.of(LONGEST_WAIT, settings.maxPollInterval().dividedBy(2)));
    }

    /** Waits for the document to be read, so that one which cannot be becomes a dead letter. */
    public void apply(Exchange exchange) {
        KafkaDoor.Received received = KafkaDoor.received(exchange);
        byte[] key = received.key();
        byte[] value = received.value();
        if (key == null) {
            throw Problem.invalid("The record has no key. Send the document's path as the key, such as hr/leave.pdf.");
        }
        if (received.echoed().containsKey("groups")) {
            throw Problem.invalid(
                    "Documents have no groups, so this one would be open to all. Use the header \"tags\".");
        }
        String path = DocumentPaths.ofFile(Texts.ofRequest(key, UTF_8));
        if (value == null) {
            documents.deleteIfThere(path, Origin.KAFKA);
        } else if (value.length == 0) {
            throw Problem.invalid(
                    "The record's value is empty. Send the file's bytes, or null to delete the document.");
        } else {
            documents.put(path, Origin.KAFKA, value, "", list(received, "tags")).awaitIndexed(patience);
        }
    }

    /** A header's values, with commas between or as a JSON list; null without the header. */
    private static @Nullable List<String> list(KafkaDoor.Received received, String header) {
        if (!(received.echoed().get(header) instanceof byte[] bytes)) {
            return null;
        }
        String text = Texts.ofRequest(bytes, UTF_8).strip();
        return text.startsWith("[")
                ? new Fields(Json.MAPPER.createObjectNode().set(header, Fields.tree(text))).texts(header)
                : List.of(text.split(","));
    }
}
