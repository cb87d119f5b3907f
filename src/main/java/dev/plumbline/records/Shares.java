package dev.plumbline.records;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The answers that their askers have shared by link. A link lasts as long as its answer. */
@Component
public class Shares implements Erasable {
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final AnswerLock lock;

    Shares(JdbcClient jdbc, TransactionTemplate transaction, AnswerLock lock) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.lock = lock;
    }

    /** Returns the answer's token, the same each time. An id would not do, since callers choose their own. */
    public String share(String answerId) {
        return requireNonNull(transaction.execute(status -> {
            lock.hold(answerId);
            jdbc.sql("INSERT INTO shares (id, token) VALUES (?, ?) ON CONFLICT (id) DO NOTHING")
                    .params(answerId, UUID.randomUUID().toString())
                    .update();
            return jdbc.sql("SELECT token FROM shares WHERE id = ?")
                    .param(answerId)
                    .query(String.class)
                    .single();
        }));
    }

    public Optional<String> answerOf(String token) {
        return jdbc.sql("SELECT id FROM shares WHERE token = ?")
                .param(token)
                .query(String.class)
                .optional();
    }

    @Override
    public void forget(String answerId) {
        jdbc.sql("DELETE FROM shares WHERE id = ?").param(answerId).update();
    }
}
