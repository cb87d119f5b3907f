package dev.plumbline.records;

import dev.plumbline.db.Instances;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The answers that still owe the audit topic a record, or a deletion. Whoever holds a row's lease, the wire tap or the
 * sweep of any instance, does the work.
 */
@Component("outbox")
public class Outbox {
    public static final Duration LEASE = Duration.ofMinutes(5);

    private static final int BATCH = 1000;

    private final Set<String> held = ConcurrentHashMap.newKeySet();
    private final JdbcClient jdbc;
    private final AuditSettings settings;
    private final Instances instances;

    Outbox(JdbcClient jdbc, AuditSettings settings, Instances instances) {
        this.jdbc = jdbc;
        this.settings = settings;
        this.instances = instances;
    }

    /** If the answer's record is just being sent, it is sent once more. */
    public void add(String id, @Nullable String trace) {
        add(id, trace, 0);
    }

    /** Other bots' answers have a queue of their own, so that ours never wait behind them. */
    void addObserved(String id) {
        add(id, null, 1);
    }

    private void add(String id, @Nullable String trace, int observed) {
        jdbc.sql(
                        "INSERT INTO outbox (id, created_at, leased_until, trace, observed) VALUES (?, ?, 0, ?, ?) ON CONFLICT (id) DO UPDATE SET changed = 1")
                .params(id, System.currentTimeMillis(), trace, observed)
                .update();
    }

    /** The oldest of other bots' answers that nobody holds. They are shuffled, so that instances seldom reach for the same one. */
    public List<String> observed() {
        List<String> ids = new ArrayList<>(
                jdbc.sql("SELECT id FROM outbox WHERE observed = 1 AND leased_until < ? ORDER BY created_at LIMIT "
                                + BATCH / 2)
                        .param(System.currentTimeMillis())
                        .query(String.class)
                        .list());
        Collections.shuffle(ids);
        return ids;
    }

    /** The ids that the wire tap has had time for, and that nobody holds. */
    public List<String> overdue() {
        freeOrphans();
        long now = System.currentTimeMillis();
        return jdbc.sql(
                        "SELECT id FROM outbox WHERE observed = 0 AND leased_until < ? AND created_at < ? ORDER BY created_at LIMIT ?")
                .params(now, now - settings.sweep().toMillis(), BATCH)
                .query(String.class)
                .list();
    }

    /** The leases of instances that are gone, and our own that could not be given up while the database was down. */
    private void freeOrphans() {
        List<Map.Entry<String, String>> leases = jdbc.sql("SELECT id, holder FROM outbox WHERE holder IS NOT NULL")
                .query((row, number) -> Map.entry(row.getString(1), row.getString(2)))
                .list();
        List<String> alive = instances.others(Instances.SILENCE);
        for (Map.Entry<String, String> lease : leases) {
            if (!alive.contains(lease.getValue()) && held.add(lease.getKey())) {
                free(lease.getKey(), lease.getValue(), 0);
            }
        }
    }

    public boolean lease(String id) {
        if (!held.add(id)) {
            return false;
        }
        boolean leased = false;
        try {
            long now = System.currentTimeMillis();
            leased = jdbc.sql(
                                    "UPDATE outbox SET leased_until = ?, holder = ?, changed = 0 WHERE id = ? AND leased_until < ?")
                            .params(now + LEASE.toMillis(), instances.id(), id, now)
                            .update()
                    == 1;
            return leased;
        } finally {
            if (!leased) {
                held.remove(id);
            }
        }
    }

    /** The trace of the question that the row is for. */
    public @Nullable String traceOf(String id) {
        return jdbc.sql("SELECT trace FROM outbox WHERE id = ? AND trace IS NOT NULL")
                .param(id)
                .query(String.class)
                .optional()
                .orElse(null);
    }

    /** Gives up the lease, so that a later sweep tries again. */
    public void release(String id) {
        free(id, instances.id(), System.currentTimeMillis() + settings.sweep().toMillis());
    }

    private void free(String id, String holder, long until) {
        try {
            jdbc.sql("UPDATE outbox SET leased_until = ?, holder = NULL WHERE id = ? AND holder = ?")
                    .params(until, id, holder)
                    .update();
        } finally {
            held.remove(id);
        }
    }

    /** The row stays if the answer was deleted, or got feedback, or its id was used anew, while the record or the deletion was being sent. */
    public void acknowledge(String id, boolean deletion) {
        if (jdbc.sql("DELETE FROM outbox WHERE id = ? AND changed = 0 AND "
                                + (deletion
                                        ? "NOT EXISTS (SELECT 1 FROM answers WHERE id = ?)"
                                        : "EXISTS (SELECT 1 FROM answers WHERE id = ? AND audit IS NOT NULL)"))
                        .params(id, id)
                        .update()
                == 0) {
            release(id);
        }
        held.remove(id);
    }

    public long depth() {
        return jdbc.sql("SELECT count(*) FROM outbox").query(Long.class).single();
    }
}
