package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Who could read the versions of documents that are gone, since old answers still quote them. */
@Component
public class VisibilityHistory {
    private final JdbcClient jdbc;

    VisibilityHistory(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it in the transaction that replaces or deletes the version. */
    public void retire(String path, Visibility last) {
        jdbc.sql(
                        "INSERT INTO retired (id, path, tags, group_names, rule_id, retired_at) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET retired_at = excluded.retired_at")
                .params(
                        Hashes.ofParts(path, Json.write(last.terms())),
                        path,
                        Json.write(last.tags()),
                        Json.write(last.groups()),
                        last.rule(),
                        System.currentTimeMillis())
                .update();
    }

    /** From now on, what holds for the new path holds for the answers that name the old one. */
    public void noteMove(String from, String to) {
        jdbc.sql(
                        "INSERT INTO moved (path, moved_to, moved_at) VALUES (?, ?, ?) ON CONFLICT (path, moved_to) DO UPDATE SET moved_at = excluded.moved_at")
                .params(from, to, System.currentTimeMillis())
                .update();
    }

    /** The paths of which the present version, or one that was current at the time or since, is outside the scope, there or wherever it has moved. */
    public Set<String> hidden(Set<String> paths, Instant since, Scope scope) {
        Set<String> hidden = new HashSet<>();
        if (!paths.isEmpty()) {
            jdbc.sql("""
                            WITH RECURSIVE places (cited, path) AS (
                                SELECT path, moved_to FROM moved WHERE path IN (:paths) AND moved_at >= :since
                                UNION SELECT cited, moved_to FROM places JOIN moved USING (path) WHERE moved_at >= :since)
                            SELECT path, tags, group_names, rule_id FROM documents WHERE path IN (:paths)
                            UNION ALL SELECT path, tags, group_names, rule_id FROM retired WHERE path IN (:paths) AND retired_at >= :since
                            UNION ALL SELECT '/verified/' || id, '[]', group_names, '' FROM verified WHERE '/verified/' || id IN (:paths)
                            UNION ALL SELECT cited, tags, group_names, rule_id FROM places JOIN documents USING (path)
                            UNION ALL SELECT cited, tags, group_names, rule_id FROM places JOIN retired USING (path) WHERE retired_at >= :since""")
                    .param("paths", paths)
                    .param("since", since.toEpochMilli())
                    .query(row -> {
                        if (!scope.admits(Visibility.read(row))) {
                            hidden.add(row.getString(1));
                        }
                    });
        }
        return hidden;
    }
}
