package dev.plumbline.cli;

import dev.plumbline.answer.Answer;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.run.Evaluation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a data set's questions to a running server, which has its uploads and verified answers. */
final class LiveServer implements Evaluation.Live {
    private final ServerClient client;

    LiveServer(ServerClient client) {
        this.client = client;
        ServerClient.Response reply = client.send("GET", "/v1/models");
        if (reply.status() != 200) {
            throw Problem.invalid(detailOf(reply));
        }
    }

    @Override
    public String address() {
        return client.address();
    }

    /** Only the chat completions take earlier turns from their caller, and only {@code ask} takes tags. */
    @Override
    public Answer ask(Example example, List<String> groups) {
        boolean isChat = !example.history().isEmpty();
        if (isChat && !example.tags().isEmpty()) {
            throw Problem.invalid("A row with both history and tags cannot be put to a server.");
        }
        Map<String, Object> request = isChat
                ? Json.object(
                        "messages",
                        Stream.concat(
                                        example.history().stream()
                                                .flatMap(turn -> Stream.of(
                                                        message("user", turn.question()),
                                                        message("assistant", turn.answer()))),
                                        Stream.of(message("user", example.question())))
                                .toList())
                : Json.object("question", example.question(), "tags", example.tags());
        ServerClient.Response reply = client.post(
                isChat ? "/v1/chat/completions" : "/api/v1/ask",
                ServerClient.json(Json.write(request)),
                groups.isEmpty() ? Map.of() : Map.of(Principals.AS_GROUPS, Json.ascii(groups)));
        if (reply.status() != 200) {
            throw new Problem(
                    reply.status() == 429 || reply.status() == 503 ? Problem.Kind.UNAVAILABLE : Problem.Kind.INVALID,
                    detailOf(reply));
        }
        return Json.MAPPER.convertValue(isChat ? reply.body().get("plumbline") : reply.body(), Answer.class);
    }

    private static Map<String, Object> message(String role, @Nullable String content) {
        return Json.object("role", role, "content", content);
    }

    private static String detailOf(ServerClient.Response reply) {
        return reply.body().at("/error/message").asText(reply.detail());
    }
}
