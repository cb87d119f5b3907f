package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Stands in for a hosted, OpenAI-shaped LLM. Each model name has its own script. */
public final class ScriptedLlm implements AutoCloseable {

    public record Call(String model, String path, String authorization, JsonNode body) {
        /** The id of the first line in the prompt that starts with these words. */
        public String idOf(String words) {
            return Pattern.compile("\\[(s+\\d+)]\\s" + Pattern.quote(words))
                    .matcher(prompt())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
        }

        public String prompt() {
            return body.get("messages")
                    .valueStream()
                    .map(message -> message.get("content").asText())
                    .collect(joining("\n"));
        }
    }

    private static final Map<String, Integer> USAGE =
            Map.of("prompt_tokens", 100, "completion_tokens", 10, "total_tokens", 110);

    /** With a script of events, a request for a stream gets those in place of the body. */
    public record Response(int status, String body, Map<String, String> headers, Consumer<Events> events) {
        public Response(int status, String body, Map<String, String> headers) {
            this(status, body, headers, null);
        }
    }

    /** The script for naming gaps, whichever model is asked. That happens in the background, so it must not take another script's turn. */
    public static final String GAPS = "gaps";

    private final Map<String, Function<Call, Response>> scripts = new ConcurrentHashMap<>();
    private final List<Call> calls = new CopyOnWriteArrayList<>();

    /** What /v1/models lists. */
    public final List<Map<String, Object>> models = new CopyOnWriteArrayList<>();

    private final LoopbackServer server = new LoopbackServer(exchange -> {
        if (exchange.getRequestURI().getPath().endsWith("/models")) {
            LoopbackServer.send(exchange, 200, Json.bytes(Map.of("object", "list", "data", models)));
            return;
        }
        JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
        Call call = new Call(
                body.toString().contains("Known subjects:")
                        ? GAPS
                        : body.get("model").asText(),
                exchange.getRequestURI().getPath(),
                exchange.getRequestHeaders().getFirst("Authorization"),
                body);
        calls.add(call);
        Response response = scripts.getOrDefault(
                        call.model(),
                        unknown -> unknown.model().equals(GAPS)
                                ? text("{}")
                                : error(404, "model_not_found", "The model does not exist"))
                .apply(call);
        response.headers().forEach(exchange.getResponseHeaders()::add);
        if (response.events() != null && body.path("stream").asBoolean()) {
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            response.events().accept(new Events(exchange.getResponseBody()));
            return;
        }
        LoopbackServer.send(exchange, response.status(), response.body().getBytes(UTF_8));
    });

    /** What a writer says when the passages do not answer the question. */
    public static final String NOT_FOUND = "{\"decline\": \"not_found\"}";

    /** What a writer says to have these queries searched for. */
    public static String search(String... queries) {
        return Json.write(Map.of("search", List.of(queries)));
    }

    public static Response text(String content) {
        return text(content, "stop");
    }

    public static Response text(String content, String finishReason) {
        return new Response(
                200,
                Json.write(Map.of(
                        "id",
                        "chatcmpl-1",
                        "object",
                        "chat.completion",
                        "choices",
                        List.of(Map.of(
                                "index",
                                0,
                                "finish_reason",
                                finishReason,
                                "message",
                                Map.of("role", "assistant", "content", content))),
                        "usage",
                        USAGE)),
                Map.of(),
                events -> events.text(content).end(finishReason));
    }

    public static Response error(int status, String code, String message) {
        return new Response(status, Json.write(Map.of("error", Map.of("code", code, "message", message))), Map.of());
    }

    /** A judge that supports the claims that stand in the passages word for word, and no others. */
    public static Response literal(Call call) {
        String passages = call.prompt().substring(0, call.prompt().lastIndexOf("<question>"));
        return judging(call, "yes", claim -> passages.contains(claim) ? "supported" : "unsupported");
    }

    /** A judge that finds every claim supported. */
    public static Response agreeing(Call call) {
        return judging(call, "yes", claim -> "supported");
    }

    /** A judge that labels each claim by its words. Ids may follow the label. */
    public static Response judging(Call call, String answersQuestion, UnaryOperator<String> label) {
        Map<String, Object> reply = new LinkedHashMap<>();
        List<Object> notes = new ArrayList<>();
        Pattern.compile("<claim n=\"(\\d+)\">\\n(?:[-\\d.]+ )?(.*?)(?: \\[s\\d+])*\\n</claim>", Pattern.DOTALL)
                .matcher(call.prompt())
                .results()
                .forEach(claim -> {
                    List<String> words = List.of(label.apply(claim.group(2)).split(" ", -1));
                    reply.put(claim.group(1), words.get(0));
                    notes.add(Map.of(
                            "claim",
                            Integer.parseInt(claim.group(1)),
                            "ids",
                            words.subList(1, words.size()),
                            "reason",
                            "the script says so"));
                });
        reply.putAll(Map.of("notes", notes, "answers", answersQuestion));
        return text(Json.write(reply));
    }

    /** A stream whose events the script sends at its own pace. It ends when the script returns. */
    public static Response stream(Consumer<Events> script) {
        return new Response(200, "", Map.of(), script);
    }

    /** Sends the events of OpenAI's stream. Each call throws once the client has gone. */
    public record Events(OutputStream out) {
        public Events data(String json) {
            try {
                out.write(("data: " + json + "\n\n").getBytes(UTF_8));
                out.flush();
                return this;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        public Events text(String more) {
            return data(Json.write(Map.of("choices", List.of(Map.of("index", 0, "delta", Map.of("content", more))))));
        }

        public Events finish(String reason) {
            return data(Json.write(
                    Map.of("choices", List.of(Map.of("index", 0, "delta", Map.of(), "finish_reason", reason)))));
        }

        public void end(String reason) {
            finish(reason)
                    .data(Json.write(Map.of("choices", List.of(), "usage", USAGE)))
                    .data("[DONE]");
        }
    }

    public void on(String model, Function<Call, Response> script) {
        scripts.put(model, script);
    }

    /** Gives the responses in turn, and the last one from then on. */
    public void responds(String model, Response... responses) {
        AtomicInteger next = new AtomicInteger();
        on(model, call -> responses[Math.min(next.getAndIncrement(), responses.length - 1)]);
    }

    public void says(String model, String... replies) {
        responds(model, Arrays.stream(replies).map(ScriptedLlm::text).toArray(Response[]::new));
    }

    public List<Call> calls(String model) {
        return calls.stream().filter(call -> call.model().equals(model)).toList();
    }

    public void reset() {
        scripts.clear();
        calls.clear();
        models.clear();
    }

    public String url() {
        return server.url() + "/v1";
    }

    @Override
    public void close() {
        server.close();
    }
}
