package dev.plumbline.endpoints.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Turn;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The messages of an OpenAI-shaped request: the last question, and the turns before it. System messages are ignored. */
record ChatMessages(String question, List<Turn> history) {
    private static final Pattern FIRST_ASKED = Pattern.compile("(?m)^(?:USER|User): *(.{1,60})");
    private static final String OPEN_WEBUI_TASK = "### Task:";

    /** Open WebUI puts an attachment's text first. The question follows it. */
    private static final Pattern AFTER_ATTACHMENT = Pattern.compile("(?s).*</context>\\s*(\\S.*)");

    private static final Pattern LIBRECHAT_TITLE =
            Pattern.compile("(?is)(?>[^\\n]*?\\btitle for (?:the|this) conversation\\b).*\\nUser: .*");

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
        return new ChatMessages(withoutAttachment(Turn.text(messages.get(last))), Turn.of(messages.subList(0, last)));
    }

    private static String withoutAttachment(String text) {
        Matcher asked = AFTER_ATTACHMENT.matcher(text);
        return text.stripLeading().startsWith(OPEN_WEBUI_TASK) && asked.matches()
                ? asked.group(1).strip()
                : text;
    }

    /**
     * Chat programs also ask their model for titles, tags, follow-ups and completions. Those are no questions to the
     * documents, so they get a small reply in the form that the program expects.
     */
    Optional<String> choreReply() {

        String title = FIRST_ASKED
                .matcher(question)
                .results()
                .map(found -> found.group(1).strip())
                .findFirst()
                .orElse("Questions");
        if (!question.stripLeading().startsWith(OPEN_WEBUI_TASK)) {
            return Optional.of(title)
                    .filter(any -> LIBRECHAT_TITLE.matcher(question).matches());
        }
        return Optional.of(Json.write(Json.object(
                "title", title, "tags", List.of(), "follow_ups", List.of(), "queries", List.of(), "text", "")));
    }
}
