package dev.plumbline.db;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.stereotype.Component;

/** This process among the others on the same database. With SQLite there are none, since the data folder is locked. */
@Component
public class Instances implements AutoCloseable {
    /** An instance that has shown no life for this long loses its leases and claims. */
    public static final Duration SILENCE = Duration.ofSeconds(20);

    private static final Duration HEARTBEAT = Duration.ofSeconds(2);
    private static final long LOCK = 0x706c756d626c696eL;

    private final String id = UUID.randomUUID().toString();
    private final ScheduledExecutorService heart =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("heartbeat"));
    private final ReentrantLock lock = new ReentrantLock();
    private final DataSource pool;
    private final JdbcClient jdbc;
    private final boolean shared;

    @SuppressWarnings("FutureReturnValueIgnored") // a beat cannot fail
    Instances(DataSource pool, JdbcClient jdbc, DatabaseSettings settings) {
        this.pool = pool;
        this.jdbc = jdbc;
        this.shared = settings.isShared();
        if (shared) {
            jdbc.sql("DELETE FROM instances WHERE seen_at < ?")
                    .param(System.currentTimeMillis() - Duration.ofDays(1).toMillis())
                    .update();
            beat();
            heart.scheduleWithFixedDelay(this::beat, HEARTBEAT.toMillis(), HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    public String id() {
        return id;
    }

    public boolean isShared() {
        return shared;
    }

    /** The other instances that have shown life within the time. */
    public List<String> others(Duration within) {
        return !shared
                ? List.of()
                : jdbc.sql("SELECT id FROM instances WHERE id <> ? AND seen_at > ?")
                        .params(id, System.currentTimeMillis() - within.toMillis())
                        .query(String.class)
                        .list();
    }

    /** Does the work while no other thread of any instance is in this method. PostgreSQL frees the lock of a process that dies. */
    public <T> T exclusively(Supplier<T> work) {
        lock.lock();
        try {
            if (!shared || lock.getHoldCount() > 1) {
                return work.get();
            }
            try (Connection connection = pool.getConnection()) {
                JdbcClient session = JdbcClient.create(new SingleConnectionDataSource(connection, true));
                while (!session.sql("SELECT pg_try_advisory_lock(?)")
                        .param(LOCK)
                        .query(Boolean.class)
                        .single()) {
                    Threads.pause(Duration.ofMillis(20)); // waiting on the server would run into the socket's timeout
                }
                try {
                    return work.get();
                } finally {
                    session.sql("SELECT pg_advisory_unlock(?)")
                            .param(LOCK)
                            .query(Boolean.class)
                            .single();
                }
            }
        } catch (SQLException e) {
            throw Problem.of(e);
        } finally {
            lock.unlock();
        }
    }

    private void beat() {
        tryTo(() -> jdbc.sql(
                        "INSERT INTO instances (id, seen_at) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at")
                .params(id, System.currentTimeMillis())
                .update());
    }

    @Override
    public void close() {
        Threads.stop(heart);
        if (shared) {
            tryTo(() -> jdbc.sql("DELETE FROM instances WHERE id = ?").param(id).update());
        }
    }

    private static void tryTo(Runnable write) {
        try {
            write.run();
        } catch (RuntimeException down) {
            LoggerFactory.getLogger(Instances.class).debug("No heartbeat: {}", Problem.rootMessage(down));
        }
    }
}
