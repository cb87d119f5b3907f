package dev.plumbline.records;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Status;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.db.WriteAheadLog;
import dev.plumbline.privacy.AccessLog;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Deletes answers, with all that was derived from their text. Only the hourly totals remain. */
@Component("eraser")
public class Eraser {
    private static final int BATCH = 500;

    /** Allowed for the first null value to reach the topic. */
    private static final Duration SENDING = Duration.ofSeconds(15);

    private final WriteAheadLog log;
    private final FailedQuestions failures;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final Conversations conversations;
    private final List<Erasable> derived;
    private final Outbox outbox;
    private final AuditSettings settings;
    private final AccessLog accessLog;

    public Eraser(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            Conversations conversations,
            List<Erasable> derived,
            Outbox outbox,
            AuditSettings settings,
            FailedQuestions failures,
            WriteAheadLog log,
            AccessLog accessLog) {
        this.accessLog = accessLog;
        this.log = log;
        this.failures = failures;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.conversations = conversations;
        this.derived = derived;
        this.outbox = outbox;
        this.settings = settings;
    }

    /** Deletes the answer, or the failed question, if it is the owner's; with no owner, whoever's it is. False if there was none. */
    public boolean deleteAnswer(String id, @Nullable String owner) {
        return delete(
                failures.delete(id, owner),
                jdbc.sql("SELECT id FROM answers WHERE id = ? AND owner = coalesce(?, owner)")
                        .params(id, owner)
                        .query(String.class)
                        .list());
    }

    /** Removes the record of an earlier try that broke off. Call it in the transaction that records the new answer. */
    void makeWayFor(AskRequest request) {
        if (jdbc.sql("DELETE FROM answers WHERE id = ? AND request_hash = ? AND owner = ? AND status = ?")
                        .params(request.id(), request.hash(), request.sender().owner(), Status.FAILED.label())
                        .update()
                == 1) {
            eraseDerived(request.id());
        }
    }

    public boolean deleteConversation(String id, @Nullable String owner) {
        return delete(failures.deleteConversation(id, owner), conversations.allAnswers(owner, id));
    }

    /** The audit topic gets a null value for each, through the outbox. */
    private boolean delete(boolean hadFailures, List<String> ids) {
        long again =
                System.currentTimeMillis() + settings.compaction().plus(SENDING).toMillis();
        transaction.executeWithoutResult(status -> ids.forEach(id -> {
            erase(id);
            outbox.add(id, null);
            accessLog.add(AccessLog.Kind.DELETION, id, "answer");
            jdbc.sql(
                            "INSERT INTO erased (id, due_at) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET due_at = excluded.due_at")
                    .params(id, again)
                    .update();
        }));
        boolean found = hadFailures || !ids.isEmpty();
        if (found) {
            log.noteDeletion();
        }
        return found;
    }

    /** Removes the copies that a deletion leaves behind. Kafka compacts a segment only once a later record has closed it, so the null value is sent again. */
    public void scrub() {
        jdbc.sql("SELECT id FROM erased WHERE due_at < ? LIMIT " + BATCH)
                .param(System.currentTimeMillis())
                .query(String.class)
                .list()
                .forEach(id -> transaction.executeWithoutResult(status -> {
                    outbox.add(id, null);
                    jdbc.sql("DELETE FROM erased WHERE id = ?").param(id).update();
                }));
        log.emptyIfDue();
    }

    /** An answer outlives the retention until its audit record is sent. The topic has a retention of its own. */
    public void expire() {
        if (failures.expire()) {
            log.noteDeletion();
        }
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
                log.noteDeletion();
            }
        }
    }

    private void erase(String id) {
        // First, since this waits for whoever holds the answer, and what they store must go too.
        jdbc.sql("DELETE FROM answers WHERE id = ?").param(id).update();
        eraseDerived(id);
    }

    private void eraseDerived(String id) {
        derived.forEach(store -> store.forget(id));
        conversations.forget(id);
        Stream.of("ledger", "feedback", "labels")
                .forEach(table -> jdbc.sql("DELETE FROM " + table + " WHERE id = ?")
                        .param(id)
                        .update());
    }
}
