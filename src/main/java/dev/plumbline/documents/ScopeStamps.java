package dev.plumbline.documents;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.index.outdated.Outdated;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Gives the documents within a scope a stamp, which changes when any of them does, or something is marked as outdated, and with no other change. */
@Component
public class ScopeStamps {
    private record Key(long revision, Scope scope) {}

    private final JdbcClient jdbc;
    private final ChangeLog changes;
    private final IndexUpkeep upkeep;
    private final Outdated outdated;
    private final Cache<Key, String> known =
            Caffeine.newBuilder().maximumSize(1000).build();

    ScopeStamps(JdbcClient jdbc, ChangeLog changes, IndexUpkeep upkeep, Outdated outdated) {
        this.outdated = outdated;
        this.jdbc = jdbc;
        this.changes = changes;
        this.upkeep = upkeep;
    }

    /** Empty while the index has not caught up with the records. */
    public Optional<String> of(Scope scope) {
        long revision = changes.revision();
        return upkeep.reflects(revision)
                ? Optional.of(known.get(new Key(revision, scope.withoutIdentities()), key -> compute(scope))
                        + outdated.current().stamp())
                : Optional.empty();
    }

    private String compute(Scope scope) {
        return Hashes.ofParts(jdbc
                .sql("SELECT path, version, tags, group_names, rule_id FROM documents ORDER BY path")
                .query((row, number) -> Map.entry(row.getString(1) + " " + row.getString(2), Visibility.read(row)))
                .list()
                .stream()
                .filter(document -> scope.admits(document.getValue()))
                .map(Map.Entry::getKey)
                .toArray(String[]::new));
    }
}
