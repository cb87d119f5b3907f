package dev.plumbline.audit;

import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The answers that still owe an audit record. Whoever holds a row's lease, the wire tap or the sweep, does the work. */
@Component("outbox")
public class Outbox {
    private static final Duration LEASE = Judge.PATIENCE.plusMinutes(1);
    private static final int BATCH = 200;

    private final JdbcClient jdbc;
    private final AuditSettings settings;

    Outbox(JdbcClient jdbc, AuditSettings settings) {
        this.jdbc = jdbc;
        this.settings = settings;
        // The data folder is locked, so any lease belongs to a process that is gone.
        jdbc.sql("UPDATE outbox SET leased_until = 0").update();
    }

    void add(String id) {
        jdbc.sql("INSERT INTO outbox (id, created_at, leased_until) VALUES (?, ?, 0)")
                .params(id, System.currentTimeMillis())
                .update();
    }

    /** The ids that the wire tap has had time for, and that nobody holds. */
    public List<String> overdue() {
        long now = System.currentTimeMillis();
        return jdbc.sql("SELECT id FROM outbox WHERE leased_until < ? AND created_at < ? ORDER BY created_at LIMIT ?")
                .params(now, now - settings.sweep().toMillis(), BATCH)
                .query(String.class)
                .list();
    }

    public boolean lease(String id) {
        long now = System.currentTimeMillis();
        return jdbc.sql("UPDATE outbox SET leased_until = ? WHERE id = ? AND leased_until < ?")
                        .params(now + LEASE.toMillis(), id, now)
                        .update()
                == 1;
    }

    /** Gives up the lease, so that a later sweep tries again. */
    void release(String id) {
        jdbc.sql("UPDATE outbox SET leased_until = ? WHERE id = ?")
                .params(System.currentTimeMillis() + settings.sweep().toMillis(), id)
                .update();
    }

    void acknowledge(String id) {
        jdbc.sql("DELETE FROM outbox WHERE id = ?").param(id).update();
    }

    public long depth() {
        return jdbc.sql("SELECT count(*) FROM outbox").query(Long.class).single();
    }
}
