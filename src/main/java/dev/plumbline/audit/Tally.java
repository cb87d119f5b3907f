package dev.plumbline.audit;

import dev.plumbline.answer.Status;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Counts judged answers into the charts and the review queue, and marks the unanswered ones for {@link GapPlacer}: each once, and off the path of the reply. */
@Component("tally")
public class Tally {
    private static final int BATCH = 200;

    private record Due(AuditRecord audit, boolean isFromWeb, long createdAt) {
        boolean leavesAGap() {
            return (audit.status() == Status.NOT_FOUND || audit.status() == Status.OFF_TOPIC || isFromWeb)
                    && !Status.isIntroduction(audit.answer());
        }
    }

    private final FailureLog failures =
            new FailureLog(Tally.class, "The audit page's totals and the deletion of expired answers wait");
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final HourlyTotals hours;
    private final ReviewQueue queue;

    Tally(JdbcClient jdbc, TransactionTemplate transaction, HourlyTotals hours, ReviewQueue queue) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.hours = hours;
        this.queue = queue;
    }

    /** After a failure the same answers are due again at the next call. */
    public synchronized void catchUp() {
        List<Due> due;
        do {
            due = jdbc.sql(
                            "SELECT audit, from_web, ledger.created_at FROM ledger JOIN answers USING (id) WHERE tallied = 0 AND audit IS NOT NULL ORDER BY ledger.created_at LIMIT "
                                    + BATCH)
                    .query((row, number) ->
                            new Due(Json.read(row.getString(1), AuditRecord.class), row.getInt(2) == 1, row.getLong(3)))
                    .list();
            count(due);
        } while (due.size() == BATCH);
    }

    public void report(Exception failure) {
        failures.report(Problem.rootMessage(failure));
    }

    public void recover() {
        failures.clear();
    }

    private void count(List<Due> due) {
        if (due.isEmpty()) {
            return;
        }
        transaction.executeWithoutResult(status ->
                hours.add(due.stream().filter(this::enter).map(Due::audit).toList()));
    }

    /** False when another instance was first, or the answer is gone. */
    private boolean enter(Due due) {
        AuditRecord audit = due.audit();
        Check draft = audit.draftCheck();
        return jdbc.sql(
                                "UPDATE ledger SET tallied = 1, verdict = ?, faithfulness = ?, passed = ?, unplaced = ?, queue = ? WHERE id = ? AND created_at = ? AND tallied = 0")
                        .params(
                                draft == null ? null : draft.verdict().name(),
                                draft == null ? null : draft.faithfulness(),
                                Optional.ofNullable(audit.scores().passed())
                                        .map(passed -> passed ? 1 : 0)
                                        .orElse(null),
                                due.leavesAGap() ? 1 : 0,
                                queue.reasonFor(draft, audit.bot()),
                                audit.id(),
                                due.createdAt())
                        .update()
                == 1;
    }
}
