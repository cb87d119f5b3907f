package dev.plumbline.endpoints.openai;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerText;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Listener;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.EventStream;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.endpoints.http.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The service as a chat model, for programs that speak OpenAI's API. */
@RestController
class OpenAiController {
    private static final String MODEL = "plumbline";
    private static final int LONGEST_REQUEST = 4 << 20;

    private final long started = Instant.now().getEpochSecond();
    private final Routes routes;

    OpenAiController(Routes routes) {
        this.routes = routes;
    }

    @GetMapping("/v1/models")
    Map<String, Object> models() {
        return Json.object("object", "list", "data", List.of(model(MODEL)));
    }

    @GetMapping("/v1/models/{name}")
    Map<String, Object> model(@PathVariable String name) {
        if (!name.equals(MODEL)) {
            throw new Problem(Problem.Kind.NOT_FOUND, "The only model is \"" + MODEL + "\".");
        }
        return Json.object("id", MODEL, "object", "model", "created", started, "owned_by", MODEL);
    }

    @PostMapping("/v1/chat/completions")
    void complete(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Fields body = BodyFilter.json(request, LONGEST_REQUEST);
        boolean stream = Boolean.TRUE.equals(body.flag("stream"));
        ChatMessages messages = ChatMessages.of(body);
        String id = "chatcmpl-" + UUID.randomUUID();
        Optional<String> chore = messages.choreReply();
        EventStream events = new EventStream(response);
        Listener listener = new Listener(step -> {}, stream ? text -> sendText(events, id, text) : null);
        Answer answer;
        try {
            answer = chore.isPresent()
                    ? null
                    : routes.call(
                            "direct:ask",
                            AskRequest.of(messages.question(), id)
                                    .after(messages.history())
                                    .from(Principals.sender(request))
                                    .followedBy(listener),
                            Answer.class);
        } catch (Problem failure) {
            if (!events.hasBegun()) {
                throw failure;
            }
            events.send(null, Json.write(Problems.openAiError(Problems.of(failure, request))));
            return;
        }
        String content = answer == null ? chore.orElseThrow() : AnswerText.of(answer);
        long read = answer == null ? 0 : answer.usage().inputTokens();
        long written = answer == null ? 0 : answer.usage().outputTokens();
        Map<String, Object> usage =
                Json.object("prompt_tokens", read, "completion_tokens", written, "total_tokens", read + written);
        if (!stream) {
            Map<String, Object> message = Json.object("role", "assistant", "content", content);
            response.setContentType(MediaType.APPLICATION_JSON_VALUE);
            response.getOutputStream()
                    .write(reply(id, "chat.completion", List.of(choice("message", message, "stop")), usage, answer)
                            .getBytes(UTF_8));
            return;
        }
        sendText(events, id, listener.restOf(content));
        events.send(null, reply(id, "chat.completion.chunk", List.of(choice("delta", Map.of(), "stop")), null, answer));
        if (body.node().at("/stream_options/include_usage").asBoolean()) {
            events.send(null, reply(id, "chat.completion.chunk", List.of(), usage, null));
        }
        events.send(null, "[DONE]");
    }

    private static void sendText(EventStream events, String id, String text) {
        Map<String, Object> delta = Json.object("role", events.hasBegun() ? null : "assistant", "content", text);
        events.send(null, reply(id, "chat.completion.chunk", List.of(choice("delta", delta, null)), null, null));
    }

    private static JsonNode choice(String field, Map<String, Object> message, @Nullable String finishReason) {
        return Json.MAPPER
                .createObjectNode()
                .put("index", 0)
                .putPOJO(field, message)
                .put("finish_reason", finishReason);
    }

    private static String reply(
            String id, String kind, List<JsonNode> choices, @Nullable Object usage, @Nullable Answer answer) {
        return Json.write(Json.object(
                "id",
                id,
                "object",
                kind,
                "created",
                Instant.now().getEpochSecond(),
                "model",
                MODEL,
                "choices",
                choices,
                "usage",
                usage,
                "plumbline",
                answer));
    }

    /** These clients look for the message under "error". */
    @ExceptionHandler
    ResponseEntity<Object> fail(Exception failure, HttpServletRequest request) {
        Problem problem = Problems.of(failure, request);
        return ResponseEntity.status(problem.details().status())
                .headers(Problems.headers(problem))
                .contentType(MediaType.APPLICATION_JSON)
                .body(Problems.openAiError(problem));
    }
}
