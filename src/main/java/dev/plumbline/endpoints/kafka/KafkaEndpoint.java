package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Principal;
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
import dev.plumbline.documents.Given;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.observe.Batch;
import dev.plumbline.observe.Intake;
import dev.plumbline.privacy.Masker;
import dev.plumbline.text.Question;
import dev.plumbline.text.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.component.kafka.consumer.KafkaManualCommit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The steps that turn Kafka records into questions, and results into records. */
@Component("kafkaEndpoint")
public class KafkaEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaEndpoint.class);
    static final String ERROR = "plumbline.error";
    static final String ORIGIN = "plumbline.origin";
    private static final String RECEIVED = "received";
    private static final String IS_DOCUMENT = "isDocument";
    private static final String REPLY_TOPIC = "replyTopic";
    static final List<String> ECHOED = List.of("correlationId", "traceparent", ReplyTopics.HEADER);
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(3);

    /** What is kept of a record once its headers are gone. */
    @SuppressWarnings("ArrayRecordComponent")
    record Received(
            byte @Nullable [] key,
            byte @Nullable [] value,
            Map<String, Object> echoed,
            String position,
            String id,
            KafkaManualCommit commit) {

        @Nullable
        String header(String name) {
            return echoed.get(name) instanceof byte[] bytes ? Texts.ofRequest(bytes, UTF_8) : null;
        }
    }

    private final FailureLog outages = new FailureLog(KafkaEndpoint.class, "Records from Kafka wait");
    private final Principal caller;
    private final ReplyTopics replyTopics;
    private final FailureCount failures;
    private final Rights rights;
    private final Masker masker;

    KafkaEndpoint(
            KafkaSettings settings, ReplyTopics replyTopics, FailureCount failures, Rights rights, Masker masker) {
        this.masker = masker;
        this.rights = rights;
        this.failures = failures;
        this.caller = Principal.nameless("kafka", settings.groups());
        this.replyTopics = replyTopics;
    }

    /** Keeps what is needed. The route then removes every header, so a sender's cannot steer or leak. */
    public void receive(Exchange exchange) {
        receive(exchange, ECHOED);
    }

    public void receiveDocument(Exchange exchange) {
        receive(exchange, Given.NAMES);
        exchange.setVariable(IS_DOCUMENT, true);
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
        exchange.setVariable(REPLY_TOPIC, replyTopics.require(received.header(ReplyTopics.HEADER)));
        String trace = received.echoed().get("traceparent") instanceof byte[] header ? new String(header, UTF_8) : null;
        return AskRequest.parse(text(received), false, received.id()).from(new Sender(rights.resolve(caller), trace));
    }

    public Batch observations(Exchange exchange) {
        return Batch.parse(text(received(exchange)), received(exchange).id(), caller);
    }

    /** Of a batch, only the refused observations go to the dead letter, so that a replay repeats no other. */
    public void requireAllRecorded(Intake.Receipt receipt, Exchange exchange) {
        if (receipt.errors().isEmpty()) {
            return;
        }
        Received whole = received(exchange);
        if (!receipt.ids().isEmpty()) {
            byte[] refused = receipt.errors().stream()
                    .map(Intake.Refusal::text)
                    .collect(joining("\n"))
                    .getBytes(UTF_8);
            exchange.setVariable(
                    RECEIVED,
                    new Received(whole.key(), refused, whole.echoed(), whole.position(), whole.id(), whole.commit()));
        }
        throw receipt.errors().get(0).problem();
    }

    /** Lets an outage through, and otherwise makes the message the dead letter. */
    public void toDeadLetter(Exchange exchange) {
        Problem problem = Problem.of(exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class));
        if (problem.isOutage()) {
            throw problem;
        }
        addressDeadLetter(problem, exchange);
    }

    /** The same for a question, whose failure is no outage if it repeats while other work succeeds. */
    public void questionToDeadLetter(Exception failure, Exchange exchange) {
        Problem problem = Problem.of(failure);
        if (problem.isOutage() && failures.isOverLimit(received(exchange).id(), problem)) {
            addressDeadLetter(
                    new Problem(
                            problem.kind(),
                            "The question failed " + FailureCount.MOST + " times while other calls succeeded. "
                                    + problem.detail()),
                    exchange);
        } else {
            toDeadLetter(exchange);
        }
    }

    /** The same for an answer that could not be sent. Only a reply topic that refuses it is the record's own fault. */
    public void unsentToDeadLetter(Exception failure, Exchange exchange) throws Exception {
        addressDeadLetter(
                ReplyTopics.refusal(failure)
                        .filter(any -> exchange.getVariable(REPLY_TOPIC) != null)
                        .orElseThrow(() -> failure),
                exchange);
    }

    private void addressDeadLetter(Problem cause, Exchange exchange) {
        Received received = received(exchange);
        Problem problem = new Problem(cause.kind(), masker.mask(cause.detail()));
        byte[] value = exchange.getVariable(IS_DOCUMENT) == null ? masked(received.value()) : received.value();
        LOG.warn("The record {} goes to the dead letters: {}", received.position(), problem.detail());
        exchange.setVariable("problem", problem);
        address(exchange, received.key(), received.echoed(), value);
        exchange.getMessage().setHeader(ERROR, problem.detail());
        exchange.getMessage().setHeader(ORIGIN, received.position());
    }

    /** It keeps its bytes, even if they are no UTF-8, unless something in it is masked. */
    private byte @Nullable [] masked(byte @Nullable [] value) {
        String text = value == null ? "" : new String(value, UTF_8);
        String masked = masker.maskRequest(text);
        return masked.equals(text) ? value : masked.getBytes(UTF_8);
    }

    /** A record that was compressed to fit its own topic may be too large for a dead letter. Any other failure is rethrown. */
    public void withoutValue(Exception failure, Exchange exchange) throws Exception {
        if (Problem.causes(failure).stream()
                .noneMatch(org.apache.kafka.common.errors.RecordTooLargeException.class::isInstance)) {
            throw failure;
        }
        exchange.getMessage().setBody(new byte[0]);
        exchange.getMessage()
                .setHeader(ERROR, exchange.getMessage().getHeader(ERROR) + " Its value is too large to keep here.");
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
                question != null && question.length() <= Question.LONGEST ? masker.mask(question) : null,
                exchange.getVariable("problem", Problem.class));
    }

    public void toAnswerRecord(Answer answer, Exchange exchange) {
        address(exchange, received(exchange).key(), received(exchange).echoed(), RecordSize.fit(answer));
        exchange.getMessage().removeHeader(ReplyTopics.HEADER);
        Optional.ofNullable(exchange.getVariable(REPLY_TOPIC))
                .ifPresent(topic -> exchange.getMessage().setHeader(KafkaConstants.OVERRIDE_TOPIC, topic));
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
        String cause = Problem.behind(failure).map(Throwable::getMessage).orElse(Problem.rootMessage(failure));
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
