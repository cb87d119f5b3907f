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

    public Optional<AuditRecord> find(String id) {
        return jdbc.sql("SELECT audit FROM answers WHERE id = ? AND audit IS NOT NULL")
                .param(id)
                .query(String.class)
                .optional()
                .map(json -> Json.read(json, AuditRecord.class));
    }

    void save(AuditRecord audit) {
        jdbc.sql("UPDATE answers SET audit = ? WHERE id = ?")
                .params(Json.write(audit), audit.id())
                .update();
    }
}
