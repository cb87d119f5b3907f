package dev.plumbline.conversation;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Transcript;
import dev.plumbline.answer.Turn;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of turns. Each owner has conversations of its own, even under the same id. */
@Component
public class Conversations {
    private static final int LONGEST = 200;

    private final JdbcClient jdbc;

    Conversations(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it in the transaction that records the answer. */
    public void add(Inquiry inquiry, Transcript transcript) {
        AskRequest request = inquiry.terms().request();
        if (request.conversationId() != null) {
            jdbc.sql(
                            "INSERT INTO turns (id, conversation, created_at, question, answer, owner, subject) VALUES (?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            request.id(),
                            request.conversationId(),
                            transcript.time().toEpochMilli(),
                            request.question(),
                            transcript.answer().answer(),
                            request.sender().owner(),
                            inquiry.terms().subject())
                    .update();
        }
    }

    /** The latest turns before the request, oldest first. */
    List<Turn> before(AskRequest request, int most) {
        List<Turn> given = request.history();
        return request.conversationId() == null
                ? given.subList(Math.max(0, given.size() - most), given.size())
                : latest("question, answer, subject", request.sender().owner(), request.conversationId(), most)
                        .query(Turn.class)
                        .list();
    }

    /** The ids of the conversation's latest answers, oldest first. */
    public List<String> answers(String owner, String conversation) {
        return latest("id", owner, conversation, LONGEST).query(String.class).list();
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

    private JdbcClient.StatementSpec latest(String columns, String owner, String conversation, int most) {
        return jdbc.sql(
                        "SELECT " + columns
                                + " FROM (SELECT * FROM turns WHERE owner = ? AND conversation = ? ORDER BY created_at DESC LIMIT ?) latest ORDER BY created_at")
                .params(owner, conversation, most);
    }
}
