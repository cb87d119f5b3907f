package dev.plumbline.doors.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import dev.plumbline.audit.AuditRecord;
import dev.plumbline.audit.Auditor;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.text.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.consumer.KafkaManualCommit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The steps that turn Kafka records into questions, and results into records. */
@Component("kafkaDoor")
public class KafkaDoor {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaDoor.class);
    private static final String RECEIVED = "received";
    static final List<String> ECHOED = List.of("correlationId", "traceparent");
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(3);

    /** What is kept of a record once its headers are gone. */
    @SuppressWarnings("ArrayRecordComponent")
    record Received(
            byte @Nullable [] key,
            byte @Nullable [] value,
            Map<String, Object> echoed,
            String position,
            String id,
            KafkaManualCommit commit) {}

    private final FailureLog outages = new FailureLog(KafkaDoor.class, "Records from Kafka wait");

    /** Keeps what is needed. The route then removes every header, so a sender's cannot steer or leak. */
    public void receive(Exchange exchange) {
        receive(exchange, ECHOED);
    }

    public void receiveDocument(Exchange exchange) {
        receive(exchange, DocumentRecords.HEADERS);
    }

    private static void receive(Exchange exchange, List<String> kept) {
        org.apache.camel.Message in = exchange.getMessage();
        Map<String, Object> echoed = new LinkedHashMap<>();
        kept.stream().filter(name -> in.getHeader(name) != null).forEach(name -> echoed.put(name, in.getHeader(name)));
        String position = in.getHeader(KafkaConstants.TOPIC) + "-" + in.getHeader(KafkaConstants.PARTITION) + "@"
                + in.getHeader(KafkaConstants.OFFSET);
        String id = UUID.nameUUIDFromBytes((position + "/" + in.getHeader(KafkaConstants.TIMESTAMP)).getBytes(UTF_8))
                .toString();
        exchange.setVariable(
                RECEIVED,
                new Received(
                        in.getHeader(KafkaConstants.KEY, byte[].class),
                        in.getBody(byte[].class),
                        echoed,
                        position,
                        id,
                        in.getHeader(KafkaConstants.MANUAL_COMMIT, KafkaManualCommit.class)));
    }

    public AskRequest question(Exchange exchange) {
        Received received = received(exchange);
        String trace = received.echoed().get("traceparent") instanceof byte[] header ? new String(header, UTF_8) : null;
        return AskRequest.parse(text(received), false, received.id()).from(new Sender("", trace));
    }

    /** Lets an outage through, and otherwise makes the message the dead letter. */
    public void toDeadLetter(Exchange exchange) {
        Problem problem = Problem.of(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class));
        if (problem.isOutage()) {
            throw problem;
        }
        Received received = received(exchange);
        LOG.warn("The record {} goes to the dead letters: {}", received.position(), problem.detail());
        exchange.setVariable("problem", problem);
        // A record that was compressed to fit its topic may be too large even for a dead letter.
        boolean fits = received.value() == null || received.value().length <= Cluster.LARGEST_DOCUMENT;
        address(exchange, received.key(), received.echoed(), fits ? received.value() : new byte[0]);
        exchange.getMessage()
                .setHeader("plumbline.error", problem.detail() + (fits ? "" : " Its value is too large to keep here."));
        exchange.getMessage().setHeader("plumbline.origin", received.position());
    }

    /** A sender who gave a usable id finds it on the failure. */
    public Answer failure(Exchange exchange) {
        Received received = received(exchange);
        JsonNode body;
        try {
            body = Fields.tree(text(received));
        } catch (Problem unreadable) {
            body = Json.MAPPER.missingNode();
        }
        String id = body.path("id").textValue();
        String question = body.path("question").textValue();
        return Answer.failed(
                id != null && AskRequest.isId(id) ? id : received.id(),
                question != null && question.length() <= AskRequest.LONGEST_QUESTION ? question : null,
                exchange.getVariable("problem", Problem.class));
    }

    public void toAnswerRecord(Answer answer, Exchange exchange) {
        address(exchange, received(exchange).key(), received(exchange).echoed(), RecordSize.fit(answer));
    }

    public void toAuditRecord(Auditor.Notice notice, Exchange exchange) {
        AuditRecord audit = notice.audit();
        address(exchange, notice.id().getBytes(UTF_8), Map.of(), audit == null ? null : RecordSize.fit(audit));
    }

    public void commit(Exchange exchange) {
        received(exchange).commit().commit();
        outages.clear();
    }

    /** Fails the exchange after a pause, which makes the consumer start again from its last commit. */
    public void pauseAndRewind(Exception failure) {
        String cause = Problem.causes(failure).stream()
                .filter(Problem.class::isInstance)
                .findFirst()
                .map(Throwable::getMessage)
                .orElse(Problem.rootMessage(failure));
        outages.report(cause);
        Threads.pause(OUTAGE_PAUSE);
        throw new Problem(Problem.Kind.UNAVAILABLE, cause);
    }

    private static void address(
            Exchange exchange, byte @Nullable [] key, Map<String, Object> headers, byte @Nullable [] value) {
        org.apache.camel.Message out = exchange.getMessage();
        out.getHeaders().clear();
        out.getHeaders().putAll(headers);
        out.setHeader(KafkaConstants.KEY, key);
        out.setBody(value);
    }

    private static String text(Received received) {
        return received.value() == null ? "" : Texts.ofRequest(received.value(), UTF_8);
    }

    static Received received(Exchange exchange) {
        return exchange.getVariable(RECEIVED, Received.class);
    }
}
