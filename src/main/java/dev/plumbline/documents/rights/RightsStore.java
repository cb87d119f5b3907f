package dev.plumbline.documents.rights;

import com.google.common.collect.Sets;
import dev.plumbline.base.Json;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.privacy.AccessLog;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The tables of rules and memberships. A rule never changes, and stays for as long as its source, since recorded answers depend on it. */
@Component
public class RightsStore {
    /** How far a source's rights have come. */
    public record Stamp(long revision, Instant refreshedAt) {
        /** True once they are too old to go by. */
        public boolean hasLapsed(Source source) {
            return refreshedAt.plus(source.rightsMaxAge()).isBefore(Instant.now());
        }
    }

    private static final Stamp NEVER = new Stamp(0, Instant.EPOCH);

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final AccessLog log;

    RightsStore(JdbcClient jdbc, TransactionTemplate transaction, AccessLog log) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.log = log;
    }

    /** Returns its id. */
    public String save(String source, Rule rule) {
        String id = rule.idIn(source);
        if (jdbc.sql("SELECT 1 FROM rules WHERE id = ?")
                .param(id)
                .query(Integer.class)
                .optional()
                .isEmpty()) {
            transaction.executeWithoutResult(status -> jdbc.sql(
                            "INSERT INTO rules (id, source, revision, levels) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING")
                    .params(id, source, nextRevision(source), Json.write(rule))
                    .update());
        }
        return id;
    }

    /** One that is unknown admits nobody. */
    public Rule rule(String id) {
        return jdbc.sql("SELECT levels FROM rules WHERE id = ?")
                .param(id)
                .query(String.class)
                .optional()
                .map(json -> Json.read(json, Rule.class))
                .orElse(Rule.NOBODY);
    }

    /** It holds for the next request, on every instance. */
    public void setMembers(String source, String name, Set<String> members) {
        Set<String> before = membersOf(source, name);
        if (!before.equals(members)) {
            transaction.executeWithoutResult(status -> {
                jdbc.sql(
                                "INSERT INTO memberships (source, name, revision, members) VALUES (?, ?, ?, ?) ON CONFLICT (source, name) DO UPDATE SET revision = excluded.revision, members = excluded.members")
                        .params(source, name, nextRevision(source), Json.write(new TreeSet<>(members)))
                        .update();
                log.add(
                        AccessLog.Kind.RIGHTS,
                        source + " " + name,
                        "removed " + Sets.difference(before, members) + ", added " + Sets.difference(members, before));
            });
        }
    }

    public Set<String> membersOf(String source, String name) {
        return jdbc.sql("SELECT members FROM memberships WHERE source = ? AND name = ?")
                .params(source, name)
                .query(String.class)
                .optional()
                .map(RightsStore::members)
                .orElse(Set.of());
    }

    /** Those that have members on record. */
    public List<String> groups(String source) {
        return jdbc.sql("SELECT name FROM memberships WHERE source = ? AND members <> '[]'")
                .param(source)
                .query(String.class)
                .list();
    }

    private long nextRevision(String source) {
        jdbc.sql("UPDATE sources SET rights_revision = rights_revision + 1 WHERE name = ?")
                .param(source)
                .update();
        return stamp(source).revision();
    }

    public void markRefreshed(String source, Instant asOf) {
        jdbc.sql("UPDATE sources SET rights_at = ? WHERE name = ?")
                .params(asOf.toEpochMilli(), source)
                .update();
    }

    public Stamp stamp(String source) {
        return stamps().apply(source);
    }

    Function<String, Stamp> stamps() {
        Map<String, Stamp> all = new HashMap<>();
        jdbc.sql("SELECT name, rights_revision, rights_at FROM sources").query(row -> {
            all.put(row.getString(1), new Stamp(row.getLong(2), Instant.ofEpochMilli(row.getLong(3))));
        });
        return source -> all.getOrDefault(source, NEVER);
    }

    void rulesSince(String source, long revision, BiConsumer<String, Rule> each) {
        jdbc.sql("SELECT id, levels FROM rules WHERE source = ? AND revision > ?")
                .params(source, revision)
                .query(row -> {
                    each.accept(row.getString(1), Json.read(row.getString(2), Rule.class));
                });
    }

    void membersSince(String source, long revision, BiConsumer<String, Set<String>> each) {
        jdbc.sql("SELECT name, members FROM memberships WHERE source = ? AND revision > ?")
                .params(source, revision)
                .query(row -> {
                    each.accept(row.getString(1), members(row.getString(2)));
                });
    }

    public void forget(String source) {
        Stream.of("rules", "memberships")
                .forEach(table -> jdbc.sql("DELETE FROM " + table + " WHERE source = ?")
                        .param(source)
                        .update());
    }

    private static Set<String> members(String json) {
        return Set.of(Json.read(json, String[].class));
    }
}
