package dev.plumbline.answer;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of turns. */
@Component
public class Conversations {
    private static final int LONGEST = 200;

    private final JdbcClient jdbc;

    Conversations(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it in the transaction that records the answer. */
    public void add(AskRequest request, Transcript transcript) {
        if (request.conversationId() != null) {
            jdbc.sql("INSERT INTO turns (id, conversation, created_at, question, answer) VALUES (?, ?, ?, ?, ?)")
                    .params(
                            request.id(),
                            request.conversationId(),
                            transcript.time().toEpochMilli(),
                            request.question(),
                            transcript.answer().answer())
                    .update();
        }
    }

    /** The latest turns before the request, oldest first. */
    List<Turn> before(AskRequest request, int most) {
        List<Turn> given = request.history();
        return request.conversationId() == null
                ? given.subList(Math.max(0, given.size() - most), given.size())
                : latest("question, answer", request.conversationId(), most)
                        .query(Turn.class)
                        .list();
    }

    /** The ids of the conversation's latest answers, oldest first. */
    public List<String> answers(String conversation) {
        return latest("id", conversation, LONGEST).query(String.class).list();
    }

    private JdbcClient.StatementSpec latest(String columns, String conversation, int most) {
        return jdbc.sql(
                        "SELECT " + columns
                                + " FROM (SELECT * FROM turns WHERE conversation = ? ORDER BY created_at DESC LIMIT ?) latest ORDER BY created_at")
                .params(conversation, most);
    }
}
