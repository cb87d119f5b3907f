package dev.plumbline.doors.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Turn;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The messages of an OpenAI-shaped request: the last question, and the turns before it. System messages are ignored. */
record ChatMessages(String question, List<Turn> history) {
    private static final Pattern FIRST_ASKED = Pattern.compile("(?m)^USER: *(.{1,60})");

    static ChatMessages of(Fields body) {
        List<JsonNode> messages = body.node()
                .path("messages")
                .valueStream()
                .filter(message -> message.path("role").asText().matches("user|assistant"))
                .toList();
        int last = messages.size() - 1;
        if (!body.node().path("messages").isArray()
                || last < 0
                || !messages.get(last).get("role").asText().equals("user")) {
            throw Problem.invalid(
                    "\"messages\" must be a list that ends with the user's question: [{\"role\": \"user\", \"content\": \"...\"}].");
        }
        return new ChatMessages(Turn.text(messages.get(last)), Turn.of(messages.subList(0, last)));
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
