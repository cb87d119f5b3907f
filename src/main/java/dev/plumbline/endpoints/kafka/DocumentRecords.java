package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.text.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Applies the records of the documents topic. The key is the path, and the value the file's bytes, or null to delete it. */
@Component("documentRecords")
public class DocumentRecords {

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
        KafkaEndpoint.Received received = KafkaEndpoint.received(exchange);
        byte[] key = received.key();
        byte[] value = received.value();
        if (key == null) {
            throw Problem.invalid("The record has no key. Send the document's path as the key, such as hr/leave.pdf.");
        }

        String path = DocumentPaths.ofFile(Texts.ofRequest(key, UTF_8));
        if (value == null) {
            documents.deleteIfThere(path, Origin.KAFKA);
        } else if (value.length == 0) {
            throw Problem.invalid(
                    "The record's value is empty. Send the file's bytes, or null to delete the document.");
        } else {
            documents
                    .put(
                            path,
                            Origin.KAFKA,
                            value,
                            "",
                            Given.of(name ->
                                    Stream.ofNullable(received.header(name)).toList()))
                    .awaitIndexed(patience);
        }
    }
}
