package dev.plumbline.audit;

import dev.plumbline.base.Json;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The audit record that each judged answer has. */
@Component
public class AuditStore {
    private final JdbcClient jdbc;

    AuditStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Optional<AuditRecord> find(String id) {
        return jdbc.sql("SELECT audit FROM answers WHERE id = ? AND audit IS NOT NULL")
                .param(id)
                .query(String.class)
                .optional()
                .map(json -> Json.read(json, AuditRecord.class));
    }

    boolean isOwed(String id) {
        return jdbc.sql("SELECT 1 FROM answers WHERE id = ? AND audit IS NULL")
                .param(id)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    /** False if the answer was deleted meanwhile, even if another now has its id. */
    boolean save(AuditRecord audit) {
        return jdbc.sql("UPDATE answers SET audit = ? WHERE id = ? AND created_at = ?")
                        .params(Json.write(audit), audit.id(), audit.time().toEpochMilli())
                        .update()
                == 1;
    }
}
