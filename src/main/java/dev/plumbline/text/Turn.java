package dev.plumbline.text;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** An earlier question of a conversation, and the reply to it. */
public record Turn(String question, String answer) {

    /** Pairs each user's message of a chat with the assistant's reply. Other roles are left out. */
    public static List<Turn> of(List<JsonNode> messages) {
        List<Turn> turns = new ArrayList<>();
        for (JsonNode message : messages) {
            String role = message.path("role").asText();
            if (role.equals("user")) {
                turns.add(new Turn(text(message), ""));
            } else if (role.equals("assistant") && !turns.isEmpty()) {
                turns.set(turns.size() - 1, new Turn(turns.get(turns.size() - 1).question(), text(message)));
            }
        }
        turns.removeIf(turn -> turn.question().length() > Question.LONGEST);
        return List.copyOf(turns);
    }

    /** A message's content is a string, or a list of parts. */
    public static String text(JsonNode message) {
        JsonNode content = message.path("content");
        return content.isArray()
                ? content.valueStream()
                        .map(part -> part.path("text").asText(""))
                        .collect(joining("\n"))
                        .strip()
                : content.asText("");
    }
}
