package dev.plumbline.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Question;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the answers in an OpenTelemetry trace export, by the conventions for generative AI. */
public final class Spans {
    private static final Set<String> ANSWERING =
            Set.of("chat", "text_completion", "generate_content", "invoke_agent", "invoke_workflow");
    private static final String OUTPUT = "gen_ai.output.messages";

    /** A span with its attributes, and those of its service. */
    private record Call(String traceId, Instant ended, Map<String, JsonNode> attributes) {
        String text(String name) {
            return attributes.getOrDefault(name, Json.MAPPER.missingNode()).asText("");
        }

        /** A list comes as such, or as JSON in a string. */
        Stream<JsonNode> list(String name) {
            JsonNode value = attributes.getOrDefault(name, Json.MAPPER.missingNode());
            try {
                return (value.isTextual() ? Fields.tree(value.asText()) : value).valueStream();
            } catch (Problem wrong) {
                throw Problem.invalid("The attribute " + name
                        + " is not JSON. The sender's limit on an attribute's length may have cut it.");
            }
        }
    }

    private Spans() {}

    /** JSON has ids in hexadecimal, which Protobuf's parser takes for Base64. */
    public static Batch read(ExportTraceServiceRequest export, boolean wasJson, Principal sender) {
        Function<ByteString, String> id = bytes -> wasJson
                ? Base64.getEncoder()
                        .withoutPadding()
                        .encodeToString(bytes.toByteArray())
                        .toLowerCase(Locale.ROOT)
                : HexFormat.of().formatHex(bytes.toByteArray());
        List<Call> calls = export.getResourceSpansList().stream()
                .flatMap(service -> service.getScopeSpansList().stream()
                        .flatMap(scope -> scope.getSpansList().stream())
                        .filter(span -> span.getStatus().getCode()
                                != io.opentelemetry.proto.trace.v1.Status.StatusCode.STATUS_CODE_ERROR)
                        .map(span -> new Call(
                                id.apply(span.getTraceId()),
                                span.getEndTimeUnixNano() == 0
                                        ? Instant.now()
                                        : Instant.EPOCH.plusNanos(span.getEndTimeUnixNano()),
                                values(Stream.concat(
                                        service.getResource().getAttributesList().stream(),
                                        span.getAttributesList().stream())))))
                .toList();
        Map<String, List<Call>> traces = calls.stream().collect(groupingBy(Call::traceId));
        return new Batch(
                calls.stream()
                        .filter(Spans::mayAnswer)
                        .map(call -> new Batch.Item(
                                "", mask -> observation(call, traces.getOrDefault(call.traceId(), List.of()), mask)))
                        .toList(),
                sender);
    }

    /** A reply that only calls tools is no answer. One whose text is missing or damaged goes on, so that its sender is told. */
    private static boolean mayAnswer(Call call) {
        try {
            return call.attributes().containsKey(OUTPUT)
                    ? !answerOf(call).isBlank()
                    : ANSWERING.contains(call.text("gen_ai.operation.name"));
        } catch (Problem damaged) {
            return true;
        }
    }

    private static String answerOf(Call call) {
        return call.list(OUTPUT)
                .findFirst()
                .map(message -> textOf(message.path("parts").valueStream()))
                .orElse("");
    }

    /** An agent's span and that of its last call hold the same answer, so the id comes from the trace and the text. */
    private static Observation observation(Call call, List<Call> trace, UnaryOperator<String> mask) {
        List<JsonNode> messages = call.list("gen_ai.input.messages").toList();
        String answer = answerOf(call);
        String asked =
                textsOf(messages, "user").reduce((earlier, later) -> later).orElse("");
        if (answer.isBlank() || asked.isBlank()) {
            throw Problem.invalid("A span lacks gen_ai.input.messages or " + OUTPUT
                    + ". Have the instrumentation capture the messages on its spans.");
        }
        List<String> retrieved = trace.stream()
                .flatMap(each -> each.list("gen_ai.retrieval.documents"))
                .map(each -> each.path("content").asText(""))
                .filter(text -> !text.isBlank())
                .distinct()
                .toList();
        // With no documents on a span, they are somewhere in the prompt, if the bot had any.
        boolean isLong = asked.length() > Question.LONGEST;
        Stream<String> prompt = Stream.of(
                        Stream.of(textOf(call.list("gen_ai.system_instructions"))),
                        textsOf(messages, "system"),
                        textsOf(messages, "developer"),
                        textsOf(messages, "tool"),
                        Stream.of(asked).filter(text -> isLong || text.strip().contains("\n")))
                .flatMap(Function.identity());
        String id = UUID.nameUUIDFromBytes((call.traceId() + "/" + answer).getBytes(UTF_8))
                .toString();
        // Masked first, since what a cut leaves of a key or a number is no longer known as one.
        String question = isLong ? StringUtils.right(mask.apply(asked), Question.LONGEST) : asked;
        return new Observation(
                id,
                call.text("service.name"),
                Observation.filled(call.text("service.version")),
                Observation.filled(call.traceId()),
                call.ended(),
                Character.isLowSurrogate(question.charAt(0)) ? question.substring(1) : question,
                answer,
                retrieved.isEmpty() ? prompt.filter(text -> !text.isBlank()).toList() : retrieved,
                retrieved.isEmpty(),
                id);
    }

    private static Stream<String> textsOf(List<JsonNode> messages, String role) {
        return messages.stream()
                .filter(message -> message.path("role").asText().equals(role))
                .map(message -> textOf(message.path("parts").valueStream()))
                .filter(text -> !text.isBlank());
    }

    private static String textOf(Stream<JsonNode> parts) {
        return parts.map(part -> part.path(
                        switch (part.path("type").asText()) {
                            case "text" -> "content";
                            case "tool_call_response" -> "response";
                            default -> "";
                        }))
                .filter(value -> !value.isMissingNode() && !value.isNull())
                .map(value -> value.isTextual() ? value.asText() : value.toString())
                .collect(joining("\n\n"));
    }

    private static Map<String, JsonNode> values(Stream<KeyValue> attributes) {
        return attributes.collect(
                toMap(KeyValue::getKey, each -> json(each.getValue()), (first, second) -> second, LinkedHashMap::new));
    }

    private static JsonNode json(AnyValue value) {
        return Json.MAPPER.valueToTree(
                switch (value.getValueCase()) {
                    case ARRAY_VALUE ->
                        value.getArrayValue().getValuesList().stream()
                                .map(Spans::json)
                                .toList();
                    case KVLIST_VALUE -> values(value.getKvlistValue().getValuesList().stream());
                    case INT_VALUE -> value.getIntValue();
                    case DOUBLE_VALUE -> value.getDoubleValue();
                    case BOOL_VALUE -> value.getBoolValue();
                    default -> value.getStringValue();
                });
    }
}
