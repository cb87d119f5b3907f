package dev.plumbline.records;

import dev.plumbline.conversation.Conversations;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Deletes answers, with all that was derived from their text. Only the hourly totals remain. */
@Component("eraser")
public class Eraser {
    private static final int BATCH = 500;

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final Conversations conversations;
    private final List<Erasable> derived;
    private final Outbox outbox;
    private final AuditSettings settings;

    public Eraser(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            Conversations conversations,
            List<Erasable> derived,
            Outbox outbox,
            AuditSettings settings) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.conversations = conversations;
        this.derived = derived;
        this.outbox = outbox;
        this.settings = settings;
    }

    /** The audit topic gets a null value for each, through the outbox. */
    public void delete(List<String> ids) {
        transaction.executeWithoutResult(status -> ids.forEach(id -> {
            erase(id);
            outbox.add(id, null);
        }));
    }

    /** An answer outlives the retention until its audit record is sent. The topic has a retention of its own. */
    public void expire() {
        Duration retention = settings.retention();
        for (int found = BATCH; retention != null && found == BATCH; ) {
            List<String> old = jdbc.sql(
                            "SELECT id FROM ledger WHERE created_at < ? AND tallied = 1 AND id NOT IN (SELECT id FROM outbox) ORDER BY created_at LIMIT "
                                    + BATCH)
                    .param(System.currentTimeMillis() - retention.toMillis())
                    .query(String.class)
                    .list();
            found = old.size();
            if (found > 0) {
                transaction.executeWithoutResult(status -> old.forEach(this::erase));
            }
        }
    }

    private void erase(String id) {
        derived.forEach(store -> store.forget(id));
        conversations.forget(id);
        Stream.of("feedback", "ledger", "answers")
                .forEach(table -> jdbc.sql("DELETE FROM " + table + " WHERE id = ?")
                        .param(id)
                        .update());
    }
}
