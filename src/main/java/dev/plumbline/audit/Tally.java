package dev.plumbline.audit;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Status;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Counts judged answers into the charts, the gaps and the review queue: each once, and off the path of the reply. */
@Component("tally")
public class Tally {
    private static final int BATCH = 200;

    private record Due(AuditRecord audit, boolean isFromWeb, long createdAt) {}

    private final FailureLog failures =
            new FailureLog(Tally.class, "The audit page's totals and the deletion of expired answers wait");
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final HourlyTotals hours;
    private final Gaps gaps;
    private final ReviewQueue queue;

    Tally(JdbcClient jdbc, TransactionTemplate transaction, HourlyTotals hours, Gaps gaps, ReviewQueue queue) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.hours = hours;
        this.gaps = gaps;
        this.queue = queue;
    }

    /** After a failure the same answers are due again at the next call. */
    public synchronized void catchUp() {
        gaps.renewVectors();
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
        // This is inference, so it comes before the transaction.
        Map<String, Gaps.Place> places = gaps.place(due.stream()
                .filter(each -> each.audit().status() == Status.NOT_FOUND
                        || each.audit().status() == Status.OFF_TOPIC
                        || each.isFromWeb())
                .map(Due::audit)
                .filter(audit -> !Status.isIntroduction(audit.answer()))
                .toList());
        transaction.executeWithoutResult(status -> {
            List<AuditRecord> mine = due.stream()
                    .filter(each -> enter(each, places.get(each.audit().id())))
                    .map(Due::audit)
                    .toList();
            mine.stream()
                    .filter(audit -> places.containsKey(audit.id()))
                    .forEach(audit -> gaps.add(requireNonNull(places.get(audit.id())), audit.time()));
            hours.add(mine);
        });
    }

    /** False when another instance was first, or the answer is gone. */
    private boolean enter(Due due, Gaps.@Nullable Place place) {
        AuditRecord audit = due.audit();
        Check draft = audit.draftCheck();
        return jdbc.sql(
                                "UPDATE ledger SET tallied = 1, verdict = ?, faithfulness = ?, gap = ?, queue = ? WHERE id = ? AND created_at = ? AND tallied = 0")
                        .params(
                                draft == null ? null : draft.verdict().name(),
                                draft == null ? null : draft.faithfulness(),
                                place == null ? null : place.gap(),
                                queue.reasonFor(draft, audit.bot()),
                                audit.id(),
                                due.createdAt())
                        .update()
                == 1;
    }
}
