package dev.plumbline.endpoints.slack;

import dev.plumbline.base.Json;
import dev.plumbline.db.Instances;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of messages to the bot. Each is stored before it is acknowledged, and answered by the one instance that claims it. */
@Component
class MessageStore {
    private static final Duration LEASE = Duration.ofMinutes(15);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(10);

    /** A reply later than this would surprise more than it helps. */
    private static final Duration PATIENCE = Duration.ofHours(1);

    /** Slack repeats an event within minutes, and the judge withdraws an answer within hours. */
    private static final Duration KEPT = Duration.ofDays(2);

    record Posted(String id, String channel, String reply) {}

    private final JdbcClient jdbc;
    private final Instances instances;

    MessageStore(JdbcClient jdbc, Instances instances) {
        this.jdbc = jdbc;
        this.instances = instances;
    }

    void add(Message message) {
        long now = System.currentTimeMillis();
        jdbc.sql("DELETE FROM slack_messages WHERE created_at < ?")
                .param(now - KEPT.toMillis())
                .update();
        jdbc.sql(
                        "INSERT INTO slack_messages (id, channel, message, holder, due_at, created_at) VALUES (?, ?, ?, '', 0, ?) ON CONFLICT DO NOTHING")
                .params(message.id(), message.channel(), Json.write(message), now)
                .update();
    }

    /** The oldest that nobody holds, or whose holder has died. */
    List<Message> claim(int most) {
        long now = System.currentTimeMillis();
        String isFree = "message IS NOT NULL AND (due_at < :now OR holder NOT IN (:alive))";
        Map<String, Object> values = Map.of(
                "now",
                now,
                "me",
                instances.id(),
                "until",
                now + LEASE.toMillis(),
                "most",
                most,
                "alive",
                Stream.concat(Stream.of("", instances.id()), instances.others(Instances.SILENCE).stream())
                        .toList());
        return jdbc
                .sql("SELECT message FROM slack_messages WHERE " + isFree + " ORDER BY created_at LIMIT :most")
                .params(values)
                .query(String.class)
                .list()
                .stream()
                .map(json -> Json.read(json, Message.class))
                .filter(message ->
                        jdbc.sql("UPDATE slack_messages SET holder = :me, due_at = :until WHERE id = :id AND " + isFree)
                                        .params(values)
                                        .param("id", message.id())
                                        .update()
                                == 1)
                .toList();
    }

    /** Its text goes. {@code reply} is null unless an answer was posted. */
    void finish(String id, @Nullable String reply) {
        jdbc.sql("UPDATE slack_messages SET message = NULL, reply = ? WHERE id = ?")
                .params(reply, id)
                .update();
    }

    void retryLater(String id) {
        long now = System.currentTimeMillis();
        jdbc.sql(
                        "UPDATE slack_messages SET holder = '', due_at = ?, message = CASE WHEN created_at > ? THEN message END WHERE id = ?")
                .params(now + AFTER_FAILURE.toMillis(), now - PATIENCE.toMillis(), id)
                .update();
    }

    /** The posted answers that the judge has failed since. */
    List<Posted> withdrawn() {
        return jdbc.sql(
                        "SELECT id, channel, reply FROM slack_messages JOIN ledger USING (id) WHERE reply IS NOT NULL AND withdrawn = 1")
                .query(Posted.class)
                .list();
    }
}
