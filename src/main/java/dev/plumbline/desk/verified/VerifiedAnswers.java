package dev.plumbline.desk.verified;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.base.Json;
import dev.plumbline.documents.DocumentStore;
import dev.plumbline.index.Originals;
import dev.plumbline.index.VisibilityHistory;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.text.Tags;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The table of verified answers, and whether each still holds. */
@Component("verifiedAnswers")
public class VerifiedAnswers {
    private record Loaded(String stamp, List<VerifiedAnswer> all) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final DocumentStore documents;
    private final Outdated outdated;
    private final Originals originals;
    private final VisibilityHistory history;
    private volatile Loaded loaded = new Loaded("", List.of());

    VerifiedAnswers(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            DocumentStore documents,
            Outdated outdated,
            Originals originals,
            VisibilityHistory history) {
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.documents = documents;
        this.outdated = outdated;
        this.originals = originals;
        this.history = history;
    }

    public boolean anyExist() {
        return !all().isEmpty();
    }

    /** The latest first. They are read again only when one has changed. */
    public List<VerifiedAnswer> all() {
        String stamp = jdbc.sql("SELECT count(*), sum(updated_at) FROM verified")
                .query((row, number) -> row.getLong(1) + "/" + row.getLong(2))
                .single();
        Loaded now = loaded;
        if (!now.stamp().equals(stamp)) {
            now = new Loaded(
                    stamp,
                    jdbc.sql("SELECT * FROM verified ORDER BY updated_at DESC")
                            .query(VerifiedAnswers::read)
                            .list());
            loaded = now;
        }
        return now.all();
    }

    public Optional<VerifiedAnswer> find(String id) {
        return all().stream().filter(each -> each.id().equals(id)).findFirst();
    }

    /** Its earlier groups are kept, since they decide who may read the answers that were given then. */
    void put(VerifiedAnswer verified) {
        transaction.executeWithoutResult(status -> {
            delete(verified.id());
            jdbc.sql(
                            "INSERT INTO verified (id, question, answer, sources, group_names, ends, author, updated_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            verified.id(),
                            verified.question(),
                            verified.answer(),
                            Json.write(verified.sources()),
                            Json.write(verified.groups()),
                            verified.until(),
                            verified.by(),
                            verified.updatedAt().toEpochMilli())
                    .update();
        });
    }

    void delete(String id) {
        transaction.executeWithoutResult(status -> {
            find(id).ifPresent(old -> history.retire(Answer.Verified.pathOf(id), old.visibility()));
            jdbc.sql("DELETE FROM verified WHERE id = ?").param(id).update();
        });
    }

    /** Does nothing if the answer has been saved again meanwhile. */
    void replaceSources(VerifiedAnswer verified, List<VerifiedAnswer.Cited> sources) {
        jdbc.sql("UPDATE verified SET sources = ? WHERE id = ? AND updated_at = ?")
                .params(Json.write(sources), verified.id(), verified.updatedAt().toEpochMilli())
                .update();
        loaded = new Loaded("", List.of());
    }

    /** True while its document has the content that it had then. */
    boolean isCurrent(VerifiedAnswer.Cited cited) {
        return documents
                .find(cited.passage().source())
                .filter(now -> now.contentHash().equals(cited.contentHash()))
                .isPresent();
    }

    /** Those that have other content now, or a newer version waiting, or were deleted or got a mark as outdated since. */
    public List<String> changedSources(VerifiedAnswer verified) {
        return verified.sources().stream()
                .filter(cited -> {
                    String path = cited.passage().source();
                    return !isCurrent(cited)
                            || originals.isOutdated(path)
                            || outdated.current().bySource().getOrDefault(path, List.of()).stream()
                                    .anyMatch(mark -> mark.time().isAfter(verified.updatedAt()));
                })
                .map(cited -> cited.passage().source())
                .toList();
    }

    /** The reader must be in its groups, and able to read each source. A question that is confined to tags needs sources with those. */
    public boolean isWithin(VerifiedAnswer verified, Scope scope) {
        return scope.withTags(List.of()).admits(verified.visibility())
                && (scope.tags().isEmpty() || !verified.sources().isEmpty())
                && (scope.isEverything()
                        || history.hidden(Set.copyOf(verified.paths()), verified.updatedAt(), scope)
                                .isEmpty());
    }

    private static VerifiedAnswer read(ResultSet row, int number) throws SQLException {
        return new VerifiedAnswer(
                row.getString("id"),
                row.getString("question"),
                row.getString("answer"),
                List.of(Json.read(row.getString("sources"), VerifiedAnswer.Cited[].class)),
                Tags.read(row.getString("group_names")),
                row.getString("ends"),
                row.getString("author"),
                Instant.ofEpochMilli(row.getLong("updated_at")));
    }
}
