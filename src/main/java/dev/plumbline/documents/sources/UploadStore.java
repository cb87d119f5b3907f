package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table that holds the bytes of all documents but the folder's. Nothing here ever touches the user's folder. */
@Component
public class UploadStore {
    private static final String ROWS =
            "SELECT id, path, origin, tags, group_names, rule_id, content_type, content_hash, failure, fetched_at, length(bytes) AS size FROM uploads ";
    private static final String LATEST = ROWS + "WHERE id IN (SELECT max(id) FROM uploads GROUP BY path)";

    /** A stored upload, and when its bytes last came. */
    public record Upload(DocumentVersion wanted, Instant fetchedAt, boolean failed) {}

    private final JdbcClient jdbc;
    private final VersionIds versions;

    UploadStore(JdbcClient jdbc, VersionIds versions) {
        this.jdbc = jdbc;
        this.versions = versions;
    }

    /** With a failure there are no bytes: the page is listed with that reason. */
    public DocumentVersion add(
            String path, Origin origin, Visibility given, String contentType, byte[] bytes, @Nullable String failure) {
        jdbc.sql(
                        "INSERT INTO uploads (path, origin, tags, group_names, rule_id, content_type, content_hash, failure, fetched_at, bytes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        path,
                        origin.label(),
                        Json.write(given.tags()),
                        Json.write(given.groups()),
                        given.rule(),
                        contentType,
                        failure == null ? Hashes.of(bytes) : Hashes.ofParts(failure),
                        failure,
                        System.currentTimeMillis(),
                        bytes)
                .update();
        return find(path).orElseThrow().wanted();
    }

    public List<Upload> all() {
        return jdbc.sql(LATEST).query(this::upload).list();
    }

    public List<Upload> pages() {
        return jdbc.sql(ROWS
                        + "WHERE id IN (SELECT max(id) FROM uploads WHERE origin IN ('url', 'settings') GROUP BY path)")
                .query(this::upload)
                .list();
    }

    public Optional<Upload> find(String path) {
        return jdbc.sql(ROWS + "WHERE path = ? ORDER BY id DESC LIMIT 1")
                .param(path)
                .query(this::upload)
                .optional();
    }

    /** The one on record, and those that wait to replace it. */
    public List<Upload> versions(String path) {
        return jdbc.sql(ROWS + "WHERE path = ? ORDER BY id")
                .param(path)
                .query(this::upload)
                .list();
    }

    /** The bytes of one version, which need not be the latest. */
    public Optional<byte[]> bytes(String path, String version) throws Unreadable {
        for (Upload upload : versions(path)) {
            if (upload.wanted().version().equals(version)) {
                return Optional.of(upload.wanted().content().read());
            }
        }
        return Optional.empty();
    }

    /** What the path's oldest upload was given. */
    public Visibility givenToOldest(String path) {
        return jdbc.sql("SELECT tags, group_names, rule_id FROM uploads WHERE path = ? ORDER BY id LIMIT 1")
                .param(path)
                .query((row, number) -> Visibility.read(row))
                .single();
    }

    /** What each path's oldest upload was given. That is the one on record, while a replacement waits. */
    public Map<String, Visibility> givenToOldest() {
        return jdbc
                .sql(ROWS + "WHERE id IN (SELECT min(id) FROM uploads GROUP BY path)")
                .query(this::upload)
                .list()
                .stream()
                .collect(toMap(
                        each -> each.wanted().path(), each -> each.wanted().given()));
    }

    /** Changes every upload of the path. Null leaves the tags, or the groups, as they are. */
    public void give(String path, @Nullable List<String> tags, @Nullable List<String> groups) {
        jdbc.sql("UPDATE uploads SET tags = coalesce(?, tags), group_names = coalesce(?, group_names) WHERE path = ?")
                .params(tags == null ? null : Json.write(tags), groups == null ? null : Json.write(groups), path)
                .update();
    }

    /** Changes this one upload. */
    public void give(DocumentVersion version, Visibility given) {
        jdbc.sql("UPDATE uploads SET tags = ?, group_names = ?, rule_id = ? WHERE id = ?")
                .params(Json.write(given.tags()), Json.write(given.groups()), given.rule(), version.upload())
                .update();
    }

    public void touch(String path) {
        jdbc.sql("UPDATE uploads SET fetched_at = ? WHERE path = ?")
                .params(System.currentTimeMillis(), path)
                .update();
    }

    public void keepOnly(DocumentVersion wanted) {
        jdbc.sql("DELETE FROM uploads WHERE path = ? AND id < ?")
                .params(wanted.path(), wanted.upload())
                .update();
    }

    /** Drops the upload in favour of the one before it. False, with nothing dropped, if there is none. */
    public boolean revert(DocumentVersion wanted) {
        return jdbc.sql("DELETE FROM uploads WHERE id = ? AND EXISTS (SELECT 1 FROM uploads WHERE path = ? AND id < ?)")
                        .params(wanted.upload(), wanted.path(), wanted.upload())
                        .update()
                == 1;
    }

    public void delete(String path) {
        jdbc.sql("DELETE FROM uploads WHERE path = ?").param(path).update();
    }

    private Upload upload(ResultSet row, int number) throws SQLException {
        long id = row.getLong("id");
        String path = row.getString("path");
        String failure = row.getString("failure");
        Origin origin = Origin.of(row.getString("origin"));

        DocumentVersion wanted = new DocumentVersion(
                path,
                origin,
                versions.of(path, origin, row.getString("content_hash")),
                row.getLong("size"),
                Visibility.read(row),
                row.getString("content_type"),
                id,
                () -> {
                    if (failure != null) {
                        throw new Unreadable(failure);
                    }
                    return jdbc.sql("SELECT bytes FROM uploads WHERE id = ?")
                            .param(id)
                            .query((found, n) -> requireNonNullElse(found.getBytes(1), new byte[0]))
                            .optional()
                            .orElseThrow(CancellationException::new);
                });
        return new Upload(wanted, Instant.ofEpochMilli(row.getLong("fetched_at")), failure != null);
    }
}
