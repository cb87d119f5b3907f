package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.observe.Batch;
import dev.plumbline.observe.Intake;
import dev.plumbline.observe.Spans;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** Reads other bots' answers from a request, as JSON or as an OTLP export, and acknowledges them in kind. */
@Component("observationEndpoint")
public class ObservationEndpoint {
    private static final String PROTOBUF = "application/x-protobuf";
    private static final String IS_JSON = "isJson";

    public Batch read(Exchange exchange) {
        return Batch.parse(
                BodyFilter.of(exchange).text(),
                UUID.randomUUID().toString(),
                Principals.of(BodyFilter.request(exchange)));
    }

    /** A request of which nothing was recorded fails as its first observation did. */
    public void reply(Intake.Receipt receipt, Exchange exchange) {
        if (receipt.ids().isEmpty()) {
            throw receipt.errors().get(0).problem();
        }
        write(exchange, 202, MediaType.APPLICATION_JSON_VALUE, Json.bytes(receipt));
    }

    public Batch readSpans(Exchange exchange) {
        BodyFilter.Body body = BodyFilter.of(exchange);
        boolean isJson = !body.mediaType().equals(PROTOBUF);
        exchange.setVariable(IS_JSON, isJson);
        ExportTraceServiceRequest.Builder export = ExportTraceServiceRequest.newBuilder();
        try {
            if (isJson) {
                JsonFormat.parser().ignoringUnknownFields().merge(body.text(), export);
            } else {
                export.mergeFrom(body.bytes());
            }
        } catch (InvalidProtocolBufferException e) {
            throw Problem.invalid("The body is no OTLP trace export. Send it as " + PROTOBUF + " or application/json.");
        }
        return Spans.read(export.build(), isJson, Principals.of(BodyFilter.request(exchange)));
    }

    public void replyToSpans(Intake.Receipt receipt, Exchange exchange) throws InvalidProtocolBufferException {
        ExportTraceServiceResponse.Builder reply = ExportTraceServiceResponse.newBuilder();
        if (!receipt.errors().isEmpty()) {
            reply.getPartialSuccessBuilder()
                    .setRejectedSpans(receipt.errors().size())
                    .setErrorMessage(receipt.errors().get(0).detail());
        }
        if (exchange.getVariable(IS_JSON, Boolean.class)) {
            write(
                    exchange,
                    200,
                    MediaType.APPLICATION_JSON_VALUE,
                    JsonFormat.printer().print(reply).getBytes(UTF_8));
        } else {
            write(exchange, 200, PROTOBUF, reply.build().toByteArray());
        }
    }

    private static void write(Exchange exchange, int status, String type, byte[] body) {
        exchange.getMessage().setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, type);
        exchange.getMessage().setBody(body);
    }
}
