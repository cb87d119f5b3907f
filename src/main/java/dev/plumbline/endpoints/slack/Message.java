package dev.plumbline.endpoints.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.AskRequest;
import java.util.Optional;

/**
 * What someone wrote to the bot.
 *
 * @param ts Slack's id of it within the channel
 * @param thread the id of the thread's first message, which may be this one
 * @param isShared true in a channel that another organisation reads too
 */
public record Message(
        String channel, String ts, String thread, String user, String text, boolean isDirect, boolean isShared) {
    /** Empty for a bot's message, an edit, and anything else that is neither a mention nor a direct message. */
    static Optional<Message> of(JsonNode payload, String botUser) {
        JsonNode event = payload.path("event");
        String channel = event.path("channel").asText();
        String type = event.path("type").asText();
        String ts = event.path("ts").asText();
        String text = event.path("text").asText();
        boolean isDirect = event.path("channel_type")
                .asText(channel.startsWith("D") ? "im" : "")
                .equals("im");
        boolean isForUs = type.equals("app_mention")
                || (type.equals("message") && (isDirect || text.contains("<@" + botUser + ">")));
        boolean isTyped = event.hasNonNull("user")
                && !event.hasNonNull("bot_id")
                && !event.has("edited")
                && !event.get("user").asText().equals(botUser)
                && event.path("subtype").asText().matches("|file_share|thread_broadcast");
        return Optional.of(new Message(
                        channel,
                        ts,
                        event.path("thread_ts").asText(ts),
                        event.path("user").asText(),
                        Mrkdwn.read(text, botUser),
                        isDirect,
                        payload.path("is_ext_shared_channel").asBoolean()))
                .filter(message -> isForUs && isTyped && AskRequest.isId(message.id()));
    }

    /** That of its answer too. It is the same for each event that brings the message. */
    String id() {
        return "slack-" + channel + "-" + ts;
    }

    String conversation() {
        return "slack-" + channel + "-" + thread;
    }

    Message withText(String other) {
        return new Message(channel, ts, thread, user, other, isDirect, isShared);
    }
}
