package dev.plumbline.documents.connectors;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.rights.RightsStore;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.Sources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** When each source is due, which instance is syncing it, and how its last sync went. */
@Component("sourceStates")
public class SourceStates {

    private static final Duration RETRY = Duration.ofMinutes(2);

    /**
     * One source.
     *
     * @param state "waiting", "syncing", "synced" or "failed"
     * @param syncedAt when the last sync without an error ended
     * @param unreadable how many of its documents could not be read
     * @param fetched the documents that the last sync downloaded
     * @param rights null unless the source's own rights hold
     */
    public record State(
            String name,
            Source.Type type,
            String url,
            String state,
            int documents,
            int unreadable,
            @Nullable Instant syncedAt,
            Instant dueAt,
            @Nullable String error,
            List<String> remarks,
            int fetched,
            int removed,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Freshness rights) {
        public boolean areDocumentsClosed() {
            return rights != null && rights.closed();
        }
    }

    /** The documents are closed to all but administrators while the last whole refresh of their rights is too old. */
    public record Freshness(@Nullable Instant refreshedAt, boolean closed) {}

    private final JdbcClient jdbc;
    private final Sources sources;
    private final SourceItems items;
    private final Instances instances;
    private final RightsStore rights;
    private final Set<String> runningHere = ConcurrentHashMap.newKeySet();

    SourceStates(JdbcClient jdbc, Sources sources, SourceItems items, Instances instances, RightsStore rights) {
        this.rights = rights;
        this.jdbc = jdbc;
        this.sources = sources;
        this.items = items;
        this.instances = instances;
        sources.all().keySet().forEach(this::makeDue); // its settings may have changed
    }

    public List<State> all() {
        return sources.all().keySet().stream().map(this::get).toList();
    }

    public State get(String name) {
        Source source = require(name);
        int documents = items.count(name);
        Map<String, Integer> failures = items.failures(name);
        int unreadable = failures.values().stream().mapToInt(Integer::intValue).sum();
        String noneReadable = documents == 0 || unreadable < documents
                ? null
                : failures.keySet().stream()
                        .limit(3)
                        .collect(joining("; ", "None of its " + documents + " documents can be read: ", "."));
        RightsStore.Stamp stamp = rights.stamp(name);
        Freshness freshness = !source.hasOwnRights()
                ? null
                : new Freshness(
                        stamp.refreshedAt().equals(Instant.EPOCH) ? null : stamp.refreshedAt(),
                        documents > 0 && stamp.hasLapsed(source));
        return jdbc.sql("SELECT * FROM sources WHERE name = ?")
                .param(name)
                .query((row, number) -> {
                    Instant synced =
                            row.getObject("synced_at") == null ? null : Instant.ofEpochMilli(row.getLong("synced_at"));
                    Instant due = Instant.ofEpochMilli(row.getLong("due_at"));
                    String error = Optional.ofNullable(row.getString("error")).orElse(noneReadable);
                    String state = !row.getString("runner").isEmpty()
                            ? "syncing"
                            : !due.isAfter(Instant.now()) ? "waiting" : error != null ? "failed" : "synced";
                    return new State(
                            name,
                            source.type(),
                            source.url(),
                            state,
                            documents,
                            unreadable,
                            synced,
                            due,
                            error,
                            List.of(Json.read(row.getString("remarks"), String[].class)),
                            row.getInt("fetched"),
                            row.getInt("removed"),
                            freshness);
                })
                .single();
    }

    /** A sync that is under way is followed by another. */
    public final void makeDue(String name) {
        require(name);
        jdbc.sql(
                        "INSERT INTO sources (name, runner, due_at, remarks, fetched, removed) VALUES (?, '', ?, '[]', 0, 0) ON CONFLICT (name) DO UPDATE SET due_at = excluded.due_at, abandoned_at = NULL")
                .params(name, System.currentTimeMillis())
                .update();
    }

    private Source require(String name) {
        Source source = sources.all().get(name);
        if (source == null) {
            throw new Problem(
                    Problem.Kind.NOT_FOUND, "There is no source \"" + name + "\". GET /api/v1/sources lists them.");
        }
        return source;
    }

    /** True if the source is due, or its runner has died, and it is now this instance's to sync. */
    boolean claim(String name) {
        if (runningHere.contains(name)) {
            return false;
        }
        String runner = runnerOf(name);
        long now = System.currentTimeMillis();
        boolean isClaimed =
                (runner.isEmpty() || !instances.others(Instances.SILENCE).contains(runner))
                        && jdbc.sql(
                                                "UPDATE sources SET runner = ?, due_at = ?, abandoned_at = NULL WHERE name = ? AND runner = ? AND (runner <> '' OR due_at <= ?)")
                                        .params(
                                                instances.id(),
                                                now + require(name).refresh().toMillis(),
                                                name,
                                                runner,
                                                now)
                                        .update()
                                == 1;
        return isClaimed && runningHere.add(name);
    }

    /** Throws if another instance took the source over while this one was silent. */
    void requireClaim(String name) {
        if (instances.isShared() && !runnerOf(name).equals(instances.id())) {
            throw new CancellationException("Another instance has taken over.");
        }
    }

    private String runnerOf(String name) {
        return jdbc.sql("SELECT runner FROM sources WHERE name = ?")
                .param(name)
                .query(String.class)
                .single();
    }

    void release(SyncRun run) {
        long now = System.currentTimeMillis();
        try {
            long latest = now + (run.error() == null ? run.source().refresh() : RETRY).toMillis();
            jdbc.sql("""
                    UPDATE sources SET runner = '', error = :error, remarks = :remarks, fetched = :fetched, removed = :removed,
                        synced_at = CASE WHEN :synced THEN :now ELSE synced_at END,
                        due_at = CASE WHEN due_at < :latest THEN due_at ELSE :latest END
                    WHERE name = :name AND runner = :runner""")
                    .param("error", run.error(), java.sql.Types.VARCHAR)
                    .params(Map.of(
                            "remarks",
                            Json.write(run.remarks()),
                            "fetched",
                            run.fetched(),
                            "removed",
                            run.removed(),
                            "synced",
                            run.error() == null,
                            "now",
                            now,
                            "latest",
                            latest,
                            "name",
                            run.name(),
                            "runner",
                            instances.id()))
                    .update();
        } finally {
            runningHere.remove(run.name());
        }
    }

    /** Those on record that the settings no longer name. None while other instances run, whose settings may. */
    List<String> newlyAbandoned() {
        return !instances.others(Instances.SILENCE).isEmpty()
                ? List.of()
                : jdbc.sql("SELECT name FROM sources WHERE abandoned_at IS NULL").query(String.class).list().stream()
                        .filter(name -> !sources.all().containsKey(name))
                        .toList();
    }

    void abandon(String name) {
        jdbc.sql("UPDATE sources SET abandoned_at = ? WHERE name = ?")
                .params(System.currentTimeMillis(), name)
                .update();
    }

    /** Since when, by name. */
    Map<String, Instant> abandoned() {
        Map<String, Instant> since = new TreeMap<>();
        jdbc.sql("SELECT name, abandoned_at FROM sources WHERE abandoned_at IS NOT NULL")
                .query(row -> {
                    since.put(row.getString(1), Instant.ofEpochMilli(row.getLong(2)));
                });
        return since;
    }

    void forget(String name) {
        jdbc.sql("DELETE FROM sources WHERE name = ?").param(name).update();
    }
}
