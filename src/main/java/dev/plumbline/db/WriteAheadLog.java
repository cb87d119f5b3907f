package dev.plumbline.db;

import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** SQLite's log holds old pages, and so deleted text, until it is emptied. PostgreSQL looks after its own. */
@Component
public class WriteAheadLog {
    /** True at first, since a crash may have come between a deletion and the emptying. */
    private final AtomicBoolean holdsDeletedText = new AtomicBoolean(true);

    private final JdbcClient jdbc;
    private final boolean isSqlite;

    WriteAheadLog(JdbcClient jdbc, DatabaseSettings settings) {
        this.jdbc = jdbc;
        this.isSqlite = !settings.isShared();
    }

    public void noteDeletion() {
        holdsDeletedText.set(true);
    }

    /** If a reader is in the way, the next call tries again. */
    public void emptyIfDue() {
        if (isSqlite && holdsDeletedText.getAndSet(false)) {
            boolean isEmpty = false;
            try {
                isEmpty = jdbc.sql("PRAGMA wal_checkpoint(TRUNCATE)")
                                .query((row, number) -> row.getInt("busy"))
                                .single()
                        == 0;
            } finally {
                holdsDeletedText.compareAndSet(false, !isEmpty);
            }
        }
    }
}
