package dev.plumbline.records;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Caller;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.base.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The questions that ended in an error, until they are asked again under their id and answered. */
@Component("failedQuestions")
public class FailedQuestions {
    private static final Duration KEPT = Duration.ofDays(30);

    /** The detail is null for a reader who may not see every document, since an LLM's error can quote its prompt. */
    public record Failure(
            String id,
            Instant time,
            String question,
            @Nullable Caller caller,
            String title,
            @Nullable String detail) {}

    private final JdbcClient jdbc;
    private final AuditSettings settings;

    FailedQuestions(JdbcClient jdbc, AuditSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
    }

    public void recordAndRethrow(@Variable("request") AskRequest request, Exception failure) {
        Problem problem = Problem.of(failure);
        if (problem.kind() == Problem.Kind.GONE) {
            throw problem;
        }
        Optional<Caller> caller =
                Optional.of(request.sender().principal().caller()).filter(any -> settings.callers());
        try {
            jdbc.sql("""
                            INSERT INTO failures (id, owner, conversation, created_at, question, caller, via, title, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
                            ON CONFLICT (id, owner) DO UPDATE SET conversation = excluded.conversation, created_at = excluded.created_at,
                                question = excluded.question, title = excluded.title, detail = excluded.detail""")
                    .params(
                            request.id(),
                            request.sender().owner(),
                            request.conversationId(),
                            System.currentTimeMillis(),
                            request.question(),
                            caller.map(Caller::name).orElse(null),
                            caller.map(Caller::via).orElse(null),
                            problem.details().title(),
                            problem.detail())
                    .update();
        } catch (DataAccessException databaseIsDown) {
            problem.addSuppressed(databaseIsDown);
        }
        throw problem;
    }

    public int count(Instant since) {
        return jdbc.sql("SELECT count(*) FROM failures WHERE created_at >= ?")
                .param(since.toEpochMilli())
                .query(Integer.class)
                .single();
    }

    /** Newest first. */
    public List<Failure> latest(Instant since, int most, Scope scope) {
        return jdbc.sql("SELECT * FROM failures WHERE created_at >= ? ORDER BY created_at DESC LIMIT ?")
                .params(since.toEpochMilli(), most)
                .query((row, number) -> new Failure(
                        row.getString("id"),
                        Instant.ofEpochMilli(row.getLong("created_at")),
                        row.getString("question"),
                        AnswerIndex.callerIn(row, settings),
                        row.getString("title"),
                        scope.isEverything() ? row.getString("detail") : null))
                .list();
    }

    /** A question that can be sent again under its id. */
    public record Unanswered(String id, String question, Instant time) {}

    /** The latest of a conversation, oldest first. */
    public List<Unanswered> in(String owner, String conversation) {
        return jdbc.sql(
                        "SELECT * FROM (SELECT id, question, created_at FROM failures WHERE owner = ? AND conversation = ? ORDER BY created_at DESC LIMIT 200) latest ORDER BY created_at")
                .params(owner, conversation)
                .query((row, number) ->
                        new Unanswered(row.getString(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3))))
                .list();
    }

    /** With no owner, whoever's it is. False if there was none. */
    boolean delete(String id, @Nullable String owner) {
        return jdbc.sql("DELETE FROM failures WHERE id = ? AND owner = coalesce(?, owner)")
                        .params(id, owner)
                        .update()
                > 0;
    }

    boolean deleteConversation(String conversation, @Nullable String owner) {
        return jdbc.sql("DELETE FROM failures WHERE conversation = ? AND owner = coalesce(?, owner)")
                        .params(conversation, owner)
                        .update()
                > 0;
    }

    boolean expire() {
        long oldest = System.currentTimeMillis()
                - Collections.min(List.of(KEPT, requireNonNullElse(settings.retention(), KEPT)))
                        .toMillis();
        return jdbc.sql("SELECT 1 FROM failures WHERE created_at < ? LIMIT 1")
                        .param(oldest)
                        .query(Integer.class)
                        .optional()
                        .isPresent()
                && jdbc.sql("DELETE FROM failures WHERE created_at < ?")
                                .param(oldest)
                                .update()
                        > 0;
    }
}
