package dev.plumbline.documents.sources;

import static java.util.stream.Collectors.toMap;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table that says which source a document came from, and in which state it was there. */
@Component
public class SourceItems {
    /** A document with the source's own id of it, and the rule of its latest version. Either may be empty. */
    public record Known(String path, String item, String rule) {}

    private final JdbcClient jdbc;

    SourceItems(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By path. */
    public Map<String, String> stamps(String source) {
        return byPath(jdbc.sql("SELECT path, stamp FROM source_items WHERE source = ?")
                .param(source));
    }

    public List<Known> known(String source) {
        return jdbc.sql(
                        "SELECT path, item_id, coalesce((SELECT rule_id FROM uploads WHERE uploads.path = source_items.path ORDER BY id DESC LIMIT 1), '') FROM source_items WHERE source = ?")
                .param(source)
                .query((row, number) -> new Known(row.getString(1), row.getString(2), row.getString(3)))
                .list();
    }

    public void identify(String path, String item) {
        jdbc.sql("UPDATE source_items SET item_id = ? WHERE path = ?")
                .params(item, path)
                .update();
    }

    public int count(String source) {
        return jdbc.sql("SELECT count(*) FROM source_items WHERE source = ?")
                .param(source)
                .query(Integer.class)
                .single();
    }

    /** For each reason why documents of the source could not be read, their number; the commonest first. */
    public Map<String, Integer> failures(String source) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        jdbc.sql(
                        "SELECT failure, count(*) FROM documents JOIN source_items USING (path) WHERE source = ? AND failure IS NOT NULL GROUP BY failure ORDER BY 2 DESC, 1")
                .param(source)
                .query(row -> {
                    counts.put(row.getString(1), row.getInt(2));
                });
        return counts;
    }

    public void put(String path, String source, String stamp, String url, @Nullable LocalDate changed) {
        jdbc.sql(
                        "INSERT INTO source_items (path, source, stamp, url, changed_on) VALUES (?, ?, ?, ?, ?) ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp, url = excluded.url, changed_on = excluded.changed_on")
                .params(path, source, stamp, url, changed == null ? null : changed.toString())
                .update();
    }

    public void delete(String path) {
        jdbc.sql("DELETE FROM source_items WHERE path = ?").param(path).update();
    }

    /** Null for a document that has no address of its own, such as an upload. */
    public @Nullable String urlOf(String path) {
        return path.matches("(?s)https?://.*")
                ? path
                : jdbc.sql("SELECT url FROM source_items WHERE path = ? AND url <> ''")
                        .param(path)
                        .query(String.class)
                        .optional()
                        .orElse(null);
    }

    /** The addresses of all that have one, by path. */
    public Map<String, String> urls() {
        return byPath(jdbc.sql("SELECT path, url FROM source_items WHERE url <> ''"));
    }

    private static Map<String, String> byPath(JdbcClient.StatementSpec twoColumns) {
        return twoColumns.query((row, number) -> Map.entry(row.getString(1), row.getString(2))).list().stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
