package dev.plumbline.llm;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.exception.ContentFilteredException;
import dev.plumbline.base.Json;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads what LangChain4j overlooks in each provider's JSON, and mends what it would fail on. */
final class RawReplies {
    private static final Pattern GEMINIS_REFUSALS =
            Pattern.compile("SAFETY|RECITATION|LANGUAGE|BLOCKLIST|PROHIBITED_CONTENT|SPII");

    private RawReplies() {}

    /** True for an event of a chat reply, from OpenAI, Ollama, Anthropic or Gemini. */
    static boolean isPartOfAReply(JsonNode event) {
        return event.has("choices")
                || event.has("done")
                || event.path("type").asText().equals("message_start")
                || event.has("candidates");
    }

    static boolean finishes(JsonNode event) {
        return !event.at("/choices/0/finish_reason").asText("").isEmpty()
                || event.path("done").asBoolean()
                || event.path("type").asText().equals("message_stop")
                || event.at("/candidates/0/finishReason").isTextual();
    }

    /**
     * Mends the replies on which LangChain4j would fail.
     *
     * @param field "message", or in a stream "delta"
     */
    static void mend(JsonNode reply, String field) {
        mendAnthropics(reply.has("delta") ? reply.get("delta") : reply);
        mendGeminis(reply);
        JsonNode message = reply.at("/choices/0/" + field);
        JsonNode content = message.path("content");
        // Gemini adds its reason to the word, and sends no message.
        if (reply.at("/choices/0/finish_reason").asText().startsWith("content_filter")
                || !message.path("refusal").asText("").isEmpty()
                || content.valueStream()
                        .anyMatch(part -> part.path("type").asText().equals("refusal"))) {
            throw new ContentFilteredException("content_filter");
        }
        // Mistral's and Databricks' reasoning models send a list of parts, of which only the text is the reply.
        if (content.isArray()) {
            ((ObjectNode) message)
                    .put(
                            "content",
                            content.valueStream()
                                    .filter(part -> part.isTextual()
                                            || part.path("type").asText("text").matches("(?:output_)?text"))
                                    .map(part -> (part.isTextual() ? part : part.path("text")).asText(""))
                                    .collect(joining()));
        }
    }

    private static void mendAnthropics(JsonNode message) {
        switch (message.path("stop_reason").asText("")) {
            case "refusal" -> throw new ContentFilteredException("refusal");
            case "model_context_window_exceeded" -> ((ObjectNode) message).put("stop_reason", "max_tokens");
            default -> {}
        }
    }

    private static void mendGeminis(JsonNode reply) {
        String reason = reply.at("/candidates/0/finishReason").asText("STOP");
        if (reply.at("/promptFeedback/blockReason").isTextual()
                || GEMINIS_REFUSALS.matcher(reason).matches()) {
            throw new ContentFilteredException(reason);
        }
        if (!reason.matches("STOP|MAX_TOKENS")) {
            throw new ReplyStream.BrokenOff(Json.write(Map.of("error", "finishReason " + reason)));
        }
        if (reply.has("usageMetadata") && !reply.has("candidates")) {
            ((ObjectNode) reply).putArray("candidates").addObject();
        }
    }
}
