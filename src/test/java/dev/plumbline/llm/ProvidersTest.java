package dev.plumbline.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Json;
import dev.plumbline.testing.LoopbackServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.context.ConfigurableApplicationContext;

/** Anthropic's and Gemini's own protocols, from a scripted server. */
class ProvidersTest {
    private static final String ANTHROPICS_START = """
            event: message_start
            data: {"type":"message_start","message":{"id":"m","usage":{"input_tokens":40,"cache_read_input_tokens":60,"output_tokens":1}}}

            event: ping
            data: {"type":"ping"}

            event: content_block_start
            data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

            event: content_block_delta
            data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Tea is hot."}}

            """;
    private static final String ANTHROPICS_END = """
            event: content_block_stop
            data: {"type":"content_block_stop","index":0}

            event: message_delta
            data: {"type":"message_delta","delta":{"stop_reason":"%s"},"usage":{"output_tokens":12}}

            event: message_stop
            data: {"type":"message_stop"}

            """;
    private static final String GEMINIS_START = """
            data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Hm.","thought":true},{"text":"Tea is hot."}]}}]}

            """;
    private static final String GEMINIS_END = """
            data: {"candidates":[{"content":{"role":"model"},"finishReason":"%s"}]}

            data: {"usageMetadata":{"promptTokenCount":100,"candidatesTokenCount":5,"thoughtsTokenCount":7,"totalTokenCount":112}}

            """;
    private static final Role ANTHROPIC = Role.WRITER;
    private static final Role GEMINI = Role.JUDGE;

    private record Sent(String path, String key, JsonNode body) {}

    private static final List<Sent> SENT = new CopyOnWriteArrayList<>();
    private static final Queue<Map.Entry<Integer, String>> REPLIES = new ConcurrentLinkedQueue<>();
    private static final LoopbackServer SERVER = new LoopbackServer(exchange -> {
        SENT.add(new Sent(
                exchange.getRequestURI().toString(),
                exchange.getRequestHeaders()
                        .getFirst(
                                exchange.getRequestHeaders().containsKey("x-api-key") ? "x-api-key" : "x-goog-api-key"),
                Json.MAPPER.readTree(exchange.getRequestBody())));
        Map.Entry<Integer, String> reply = REPLIES.remove();
        LoopbackServer.send(exchange, reply.getKey(), reply.getValue().getBytes(UTF_8));
    });
    private static ConfigurableApplicationContext context;

    @BeforeAll
    static void start() {
        context = CheckerApp.start(Map.of(
                "plumbline.llm.provider",
                "anthropic",
                "plumbline.llm.base-url",
                SERVER.url(),
                "ANTHROPIC_API_KEY",
                "key-a",
                "plumbline.llm.retries",
                "0",
                "plumbline.llm.breaker-failures",
                "100",
                "plumbline.llm.roles.judge.provider",
                "gemini",
                "plumbline.llm.roles.judge.base-url",
                SERVER.url(),
                "plumbline.llm.roles.judge.api-key",
                "key-g"));
    }

    @AfterAll
    static void stop() {
        context.close();
        SERVER.close();
    }

    @BeforeEach
    void reset() {
        SENT.clear();
        REPLIES.clear();
    }

    private static Reply stream(Role role, int status, String body, Budget budget) {
        REPLIES.add(Map.entry(status, body));
        return context.getBean(Llm.class).stream(
                role, "rewrite", Map.of("question", "", "queries", ""), soFar -> false, budget);
    }

    @Test
    void aStreamIsReadAndAllItsTokensAreCounted() {
        Map.of(
                        ANTHROPIC,
                        ANTHROPICS_START + ANTHROPICS_END.formatted("end_turn"),
                        GEMINI,
                        GEMINIS_START + GEMINIS_END.formatted("STOP"))
                .forEach((role, events) -> {
                    Budget budget = Budget.of(Duration.ofMinutes(1));
                    assertThat(stream(role, 200, events, budget)).isEqualTo(new Reply("Tea is hot.", false));
                    assertThat(List.of(
                                    budget.spent().inputTokens(), budget.spent().outputTokens()))
                            .containsExactly(100L, 12L);
                });
        assertThat(SENT)
                .extracting(sent -> sent.path() + " " + sent.key())
                .containsExactlyInAnyOrder(
                        "/v1/messages key-a", "/v1beta/models/gemini-flash-latest:streamGenerateContent?alt=sse key-g");
    }

    static Stream<Arguments> failures() {
        return Stream.of(
                Arguments.of(ANTHROPIC, 200, ANTHROPICS_START, "broke off"),
                Arguments.of(
                        ANTHROPIC,
                        200,
                        ANTHROPICS_START
                                + "event: error\ndata: {\"type\":\"error\",\"error\":{\"message\":\"Overloaded\"}}\n\n",
                        "Overloaded"),
                Arguments.of(ANTHROPIC, 200, ANTHROPICS_START + ANTHROPICS_END.formatted("refusal"), "content policy"),
                Arguments.of(
                        ANTHROPIC, 400, "{\"error\":{\"message\":\"Your credit balance is too low\"}}", "no quota"),
                Arguments.of(GEMINI, 200, GEMINIS_START, "broke off"),
                Arguments.of(GEMINI, 200, GEMINIS_START + GEMINIS_END.formatted("OTHER"), "finishReason OTHER"),
                Arguments.of(GEMINI, 200, GEMINIS_START + GEMINIS_END.formatted("RECITATION"), "content policy"),
                Arguments.of(
                        GEMINI, 200, "data: {\"promptFeedback\":{\"blockReason\":\"SAFETY\"}}\n\n", "content policy"),
                Arguments.of(
                        GEMINI, 400, "{\"error\":{\"details\":[{\"reason\":\"API_KEY_INVALID\"}]}}", "GEMINI_API_KEY"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aStreamThatFailsIsNeverAShortReply(Role role, int status, String body, String cause) {
        assertThatThrownBy(() -> stream(role, status, body, Budget.of(Duration.ofMinutes(1))))
                .hasMessageContaining(cause);
    }

    @Test
    void aSchemaIsSentAndLeftOutForAModelThatRefusesIt() {
        JsonSchema schema = JsonSchema.builder()
                .name("ok")
                .rootElement(JsonObjectSchema.builder()
                        .addBooleanProperty("ok")
                        .required("ok")
                        .build())
                .build();
        REPLIES.add(
                Map.entry(
                        200,
                        "{\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"{}\"}]},\"finishReason\":\"STOP\"}],\"usageMetadata\":{}}"));
        REPLIES.add(Map.entry(400, "{\"error\":{\"message\":\"output_config: this model does not support it\"}}"));
        REPLIES.add(
                Map.entry(
                        200,
                        "{\"type\":\"message\",\"content\":[{\"type\":\"text\",\"text\":\"{}\"}],\"stop_reason\":\"end_turn\"}"));
        for (Role role : List.of(GEMINI, ANTHROPIC)) {
            assertThat(context.getBean(Llm.class)
                            .send(
                                    role,
                                    new Prompts.Prompt("Be brief.", "OK?"),
                                    schema,
                                    Budget.of(Duration.ofMinutes(1)))
                            .text())
                    .isEqualTo("{}");
        }
        assertThat(SENT.get(0)
                        .body()
                        .at("/generationConfig/responseSchema/properties")
                        .has("ok"))
                .isTrue();
        assertThat(SENT.get(1)
                        .body()
                        .at("/output_config/format/schema/additionalProperties")
                        .asText())
                .isEqualTo("false");
        assertThat(SENT.get(2).body().has("output_config")).isFalse();
    }
}
