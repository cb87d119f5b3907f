package dev.plumbline.findings;

import dev.plumbline.access.Scope;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.db.Instances;
import dev.plumbline.documents.ScopeStamps;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The steps of the scan route. The first scan is asked for; from then on each new or changed document is compared with the others. */
@Component("scan")
public class Scan {
    private static final int DOCUMENTS_A_ROUND = 25;
    private static final Duration LEASE = Duration.ofMinutes(5);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(1);

    /** A document that is marked as outdated waits until it answers again. */
    private static final String DUE =
            " FROM documents WHERE NOT EXISTS (SELECT 1 FROM scanned WHERE scanned.path = documents.path AND scanned.version = documents.version AND judge = ?)"
                    + " AND NOT EXISTS (SELECT 1 FROM outdated WHERE source = documents.path AND quote = '' AND outdated.content_hash = documents.content_hash)";

    /** The state is "never", "running" or "done". {@code waiting} counts the documents that are still to be compared. */
    public record Progress(
            String state,
            @Nullable Integer waiting,
            @Nullable String error) {}

    public record Due(String path, String version) {}

    /** Some documents, with the passages that the judge is to read. */
    public record Round(List<Due> documents, List<Comparison> comparisons, List<Pair> copies) {}

    public record Judged(Round round, List<Pair> conflicts) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final Instances instances;
    private final ScopeStamps stamps;
    private final ChunkStore chunks;
    private final Neighbours neighbours;
    private final ConflictJudge judge;
    private final FindingStore store;
    private final FailureLog failures = new FailureLog(Scan.class, "The scan for conflicts waits");

    Scan(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            Instances instances,
            ScopeStamps stamps,
            ChunkStore chunks,
            Neighbours neighbours,
            ConflictJudge judge,
            FindingStore store) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.instances = instances;
        this.stamps = stamps;
        this.chunks = chunks;
        this.neighbours = neighbours;
        this.judge = judge;
        this.store = store;
    }

    /** It also ends the wait after a failure. */
    public void request() {
        jdbc.sql(
                        "INSERT INTO scan (id, stamp, holder, leased_until) VALUES (1, '', '', 0) ON CONFLICT (id) DO UPDATE SET stamp = '', error = NULL, leased_until = CASE WHEN scan.holder = '' THEN 0 ELSE scan.leased_until END")
                .update();
    }

    /** Only an administrator is told the figure and the error, which cover every document. */
    public Progress progress(Scope scope) {
        return jdbc.sql("SELECT error FROM scan")
                .query((row, number) -> Optional.ofNullable(row.getString(1)))
                .optional()
                .map(error -> {
                    int waiting = jdbc.sql("SELECT count(*)" + DUE)
                            .param(judge.name())
                            .query(Integer.class)
                            .single();
                    return new Progress(
                            waiting == 0 ? "done" : "running",
                            scope.isEverything() ? waiting : null,
                            error.map(cause ->
                                            scope.isEverything() ? cause : "The scan failed, and will be tried again.")
                                    .orElse(null));
                })
                .orElse(new Progress("never", null, null));
    }

    /** True once this instance holds the lease, if anything has changed and the index has caught up with it. */
    public boolean isDue() {
        return jdbc.sql("SELECT stamp FROM scan")
                        .query(String.class)
                        .optional()
                        .flatMap(last -> stamp().filter(now -> !now.equals(last)))
                        .isPresent()
                && lease();
    }

    private Optional<String> stamp() {
        return stamps.of(Scope.EVERYTHING).map(stamp -> stamp + judge.name());
    }

    private boolean lease() {
        long now = System.currentTimeMillis();
        List<String> alive = Stream.concat(Stream.of(""), instances.others(Instances.SILENCE).stream())
                .toList();
        return jdbc.sql(
                                "UPDATE scan SET holder = :me, leased_until = :until WHERE leased_until < :now OR holder NOT IN (:alive)")
                        .param("me", instances.id())
                        .param("until", now + LEASE.toMillis())
                        .param("now", now)
                        .param("alive", alive)
                        .update()
                == 1;
    }

    private void renew() {
        if (!lease()) {
            throw new Problem(Problem.Kind.CONFLICT, "Another instance has taken over the scan.");
        }
    }

    public Round findAlike() {
        Optional<String> before = stamp();
        store.dropThoseOfDeletedDocuments();
        List<Due> due = jdbc.sql("SELECT path, version" + DUE + " ORDER BY path LIMIT " + DOCUMENTS_A_ROUND)
                .param(judge.name())
                .query(Due.class)
                .list();
        if (due.isEmpty()) {
            jdbc.sql("UPDATE scan SET stamp = ?").param(before.orElse("")).update();
        }
        Set<Comparison> comparisons = new LinkedHashSet<>();
        List<Pair> copies = new ArrayList<>();
        for (Due document : due) {
            Neighbours.Found found = neighbours.of(document.path(), this::renew);
            comparisons.addAll(found.comparisons());
            // A conflict that was found from its other side is looked at again too, if its statements still stand.
            for (FindingStore.Stored old : store.about(document.path())) {
                if (old.kind().equals(FindingStore.CONFLICT)) {
                    passageOf(old.pair().first())
                            .flatMap(first ->
                                    passageOf(old.pair().second()).map(second -> new Comparison(first, second)))
                            .ifPresent(comparisons::add);
                }
            }
            copies.addAll(found.copies());
        }
        return new Round(due, List.copyOf(comparisons), copies);
    }

    private Optional<Passage> passageOf(Statement statement) {
        return chunks.ofDocument(statement.source()).stream()
                .map(Chunk::passage)
                .filter(passage -> Statement.in(passage).contains(statement))
                .findFirst();
    }

    public Judged confirm(Round round) {
        return new Judged(round, judge.conflicts(round.comparisons(), this::renew));
    }

    public void record(Judged judged) {
        Round round = judged.round();
        transaction.executeWithoutResult(status -> {
            for (Due document : round.documents()) {
                store.about(document.path()).forEach(old -> store.delete(old.id()));
                jdbc.sql(
                                "INSERT INTO scanned (path, version, judge) VALUES (?, ?, ?) ON CONFLICT (path) DO UPDATE SET version = excluded.version, judge = excluded.judge")
                        .params(document.path(), document.version(), judge.name())
                        .update();
            }
            judged.conflicts().forEach(pair -> store.add(FindingStore.CONFLICT, pair));
            round.copies().forEach(pair -> store.add(FindingStore.DUPLICATE, pair));
            release(0, null);
        });
        failures.clear();
    }

    public void fail(Exception failure) {
        String cause = Problem.of(failure).detail();
        failures.report(cause);
        try {
            release(System.currentTimeMillis() + AFTER_FAILURE.toMillis(), cause);
        } catch (DataAccessException databaseIsDown) {
            // The lease runs out by itself.
        }
    }

    private void release(long until, @Nullable String error) {
        jdbc.sql("UPDATE scan SET holder = '', leased_until = ?, error = ? WHERE holder = ?")
                .params(until, error, instances.id())
                .update();
    }
}
