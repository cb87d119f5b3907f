package dev.plumbline.doors.openai;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Turn;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The messages of an OpenAI-shaped request: the last question, and the turns before it. System messages are ignored. */
record ChatMessages(String question, List<Turn> history) {
    private static final Pattern FIRST_ASKED = Pattern.compile("(?m)^USER: *(.{1,60})");

    static ChatMessages of(Fields body) {
        JsonNode messages = body.node().path("messages");
        String question = null;
        List<Turn> history = new ArrayList<>();
        for (JsonNode message : messages.isArray() ? messages : List.<JsonNode>of()) {
            String role = message.path("role").asText();
            if (role.equals("user")) {
                question = text(message.path("content"));
            } else if (role.equals("assistant") && question != null) {
                if (question.length() <= AskRequest.LONGEST_QUESTION) {
                    history.add(new Turn(question, text(message.path("content"))));
                }
                question = null;
            }
        }
        if (question == null) {
            throw Problem.invalid(
                    "\"messages\" must be a list that ends with the user's question: [{\"role\": \"user\", \"content\": \"...\"}].");
        }
        return new ChatMessages(question, history);
    }

    private static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(part -> part.path("text").asText(""))
                        .collect(joining("\n"))
                        .strip()
                : content.asText("");
    }

    /**
     * Open WebUI also asks its model for titles, tags, follow-ups and completions. Those are no questions to the
     * documents, so they get one small reply that suits them all.
     */
    Optional<String> choreReply() {
        if (!question.stripLeading().startsWith("### Task:") || question.contains("<user_query>")) {
            return Optional.empty();
        }
        String title = FIRST_ASKED
                .matcher(question)
                .results()
                .map(found -> found.group(1).strip())
                .findFirst()
                .orElse("Questions");
        return Optional.of(Json.write(Json.object(
                "title", title, "tags", List.of(), "follow_ups", List.of(), "queries", List.of(), "text", "")));
    }
}
