package dev.plumbline.endpoints.http;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Carries a request to stop a question to the instance that is working on it, through the database. */
@Component("stops")
public class Stops {
    /** A request to stop may overtake its question, so it waits this long. */
    private static final Duration KEPT = Duration.ofMinutes(1);

    private record Question(String id, String owner) {}

    private final Map<Presence, Question> open = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;

    Stops(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void watch(String id, String owner, Presence presence) {
        open.put(presence, new Question(id, owner));
    }

    void request(String id, String owner) {
        long now = System.currentTimeMillis();
        jdbc.sql("DELETE FROM stops WHERE created_at < ?")
                .param(now - KEPT.toMillis())
                .update();
        jdbc.sql("INSERT INTO stops (id, owner, created_at) VALUES (?, ?, ?) ON CONFLICT (id, owner) DO NOTHING")
                .params(id, owner, now)
                .update();
    }

    /** It reads the database only while a question is open. */
    public void carryOut() {
        open.keySet().removeIf(Presence::hasEnded);
        if (open.isEmpty()) {
            return;
        }
        for (Question stopped : jdbc.sql("SELECT id, owner FROM stops WHERE created_at >= ?")
                .param(System.currentTimeMillis() - KEPT.toMillis())
                .query(Question.class)
                .list()) {
            if (open.containsValue(stopped)) {
                open.forEach((presence, question) -> {
                    if (question.equals(stopped)) {
                        presence.stop();
                    }
                });
                jdbc.sql("DELETE FROM stops WHERE id = ? AND owner = ?")
                        .params(stopped.id(), stopped.owner())
                        .update();
            }
        }
    }
}
