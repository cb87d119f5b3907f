package dev.plumbline.conversation;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.answer.steps.Redaction;
import dev.plumbline.base.Json;
import dev.plumbline.text.Turn;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of turns. Each owner has conversations of its own, even under the same id. */
@Component
public class Conversations {
    private static final int LONGEST = 200;
    /** How many earlier turns the writer, the judge and an exported question are given. */
    private static final int HISTORY = 8;

    private static final String LATEST =
            "SELECT * FROM turns WHERE owner = ? AND conversation = ? AND id <> ? AND created_at < ? ORDER BY created_at DESC LIMIT ?";

    /** A conversation, under its first question. */
    public record Summary(String id, String title, int turns, Instant updatedAt) {}

    private final Redaction redaction;
    private final JdbcClient jdbc;

    Conversations(JdbcClient jdbc, Redaction redaction) {
        this.redaction = redaction;
        this.jdbc = jdbc;
    }

    /** Call it in the transaction that records the answer. */
    public void add(Inquiry inquiry, Transcript transcript) {
        AskRequest request = inquiry.terms().request();
        if (request.conversationId() != null) {
            jdbc.sql("INSERT INTO turns (id, conversation, created_at, question, owner) VALUES (?, ?, ?, ?, ?)")
                    .params(
                            request.id(),
                            request.conversationId(),
                            transcript.time().toEpochMilli(),
                            request.question(),
                            request.sender().owner())
                    .update();
        }
    }

    /** The latest turns before the request, oldest first, less what its sender may no longer read. */
    List<Turn> before(AskRequest request) {
        List<Turn> given = request.history();
        return request.conversationId() == null
                ? given.subList(Math.max(0, given.size() - HISTORY), given.size())
                : turns(
                        request.sender().owner(),
                        request.conversationId(),
                        request.id(),
                        Long.MAX_VALUE,
                        request.sender().principal().scope());
    }

    /** The latest turns before a recorded answer, as a reader with this scope may see them. */
    public List<Turn> before(String answerId, Scope scope) {
        record Place(String owner, String conversation, long time) {}
        return jdbc.sql("SELECT owner, conversation, created_at FROM turns WHERE id = ?")
                .param(answerId)
                .query((row, number) -> new Place(row.getString(1), row.getString(2), row.getLong(3)))
                .optional()
                .map(place -> turns(place.owner(), place.conversation(), answerId, place.time(), scope))
                .orElse(List.of());
    }

    /** A question that is sent again already has a turn, so its own id is left out. */
    private List<Turn> turns(String owner, String conversation, String ownId, long before, Scope scope) {
        record Stored(String question, Transcript transcript) {}
        return jdbc
                .sql("SELECT question, transcript FROM (" + LATEST
                        + ") latest JOIN answers USING (id) ORDER BY latest.created_at")
                .params(owner, conversation, ownId, before, HISTORY)
                .query((row, number) -> new Stored(row.getString(1), Json.read(row.getString(2), Transcript.class)))
                .list()
                .stream()
                .map(turn -> new Turn(
                        turn.question(),
                        turn.transcript().answer().withdrawn()
                                        || turn.transcript().answer().status() == Status.FAILED
                                ? ""
                                : redaction
                                        .within(scope, turn.transcript())
                                        .answer()
                                        .answer()))
                .toList();
    }

    /** The owner's conversations, the latest first. One whose questions all failed has no turns. */
    public List<Summary> of(String owner, int most) {
        return jdbc.sql("""
                        SELECT conversation, turns, last_at, coalesce(
                    (SELECT question FROM turns WHERE owner = :owner AND conversation = latest.conversation ORDER BY created_at LIMIT 1),
                    (SELECT question FROM failures WHERE owner = :owner AND conversation = latest.conversation ORDER BY created_at LIMIT 1))
                FROM (SELECT conversation, sum(turn) AS turns, max(created_at) AS last_at FROM (
                        SELECT conversation, created_at, 1 AS turn FROM turns WHERE owner = :owner UNION ALL
                        SELECT conversation, created_at, 0 FROM failures WHERE owner = :owner AND conversation IS NOT NULL) asked
                    GROUP BY conversation ORDER BY last_at DESC LIMIT :most) latest
                ORDER BY last_at DESC""")
                .param("owner", owner)
                .param("most", most)
                .query((row, number) -> new Summary(
                        row.getString(1), row.getString(4), row.getInt(2), Instant.ofEpochMilli(row.getLong(3))))
                .list();
    }

    /** The ids of the conversation's latest answers, oldest first. */
    public List<String> answers(String owner, String conversation) {
        return jdbc.sql("SELECT id FROM (" + LATEST + ") latest ORDER BY created_at")
                .params(owner, conversation, "", Long.MAX_VALUE, LONGEST)
                .query(String.class)
                .list();
    }

    /** The ids of all of its answers; with no owner, whoever's they are. */
    public List<String> allAnswers(@Nullable String owner, String conversation) {
        return jdbc.sql("SELECT id FROM turns WHERE conversation = ? AND owner = coalesce(?, owner)")
                .params(conversation, owner)
                .query(String.class)
                .list();
    }

    public void forget(String answerId) {
        jdbc.sql("DELETE FROM turns WHERE id = ?").param(answerId).update();
    }
}
