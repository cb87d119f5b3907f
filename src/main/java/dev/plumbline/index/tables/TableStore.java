package dev.plumbline.index.tables;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.tabular.query.LoadedTable;
import dev.plumbline.text.TableText;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The long tables of every document's current version. They are reached only through a hit, so within its scope. */
@Component
public class TableStore {
    private static final int MOST_BYTES = 128 << 20;

    /** What a table's commonest values take, beside its database. */
    private static final int BYTES_OF_VALUES = 1 << 20;

    public record Id(String version, int firstChunk) {}

    private record Key(Id id, Set<String> rowsLeftOut) {}

    private final JdbcClient jdbc;

    /** A version never changes, so no entry goes stale. */
    private final Cache<Key, LoadedTable> loaded = Caffeine.newBuilder()
            .maximumWeight(MOST_BYTES)
            .<Key, LoadedTable>weigher((id, table) -> Math.min(MOST_BYTES / 2, table.bytes() + BYTES_OF_VALUES))
            .expireAfterAccess(Duration.ofHours(1))
            .build();

    TableStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call this and {@link #delete} in the transaction that changes the document's version. */
    public void add(String source, String version, List<TableText> tables) {
        tables.forEach(table -> jdbc.sql(
                        "INSERT INTO document_tables (version, first_chunk, end_chunk, source, row_count, text) VALUES (?, ?, ?, ?, ?, ?)")
                .params(
                        version,
                        table.place().from(),
                        table.place().to(),
                        source,
                        table.place().rows(),
                        table.text())
                .update());
    }

    public void delete(String source) {
        jdbc.sql("DELETE FROM document_tables WHERE source = ?").param(source).update();
    }

    public List<TableText.Place> placesIn(String version) {
        return jdbc.sql(
                        "SELECT first_chunk, end_chunk, row_count FROM document_tables WHERE version = ? ORDER BY first_chunk")
                .param(version)
                .query((row, number) -> new TableText.Place(row.getInt(1), row.getInt(2), row.getInt(3)))
                .list();
    }

    /** Empty once its document is replaced, unless it is still at hand. */
    @SuppressWarnings("NullAway") // Caffeine takes null for no entry
    public Optional<LoadedTable> load(Id id, Set<String> rowsLeftOut) {
        return Optional.ofNullable(loaded.get(
                new Key(id, rowsLeftOut),
                key -> jdbc.sql("SELECT text FROM document_tables WHERE version = ? AND first_chunk = ?")
                        .params(id.version(), id.firstChunk())
                        .query(String.class)
                        .optional()
                        .map(text -> rowsLeftOut.isEmpty()
                                ? text
                                : text.lines()
                                        .filter(row -> !rowsLeftOut.contains(row))
                                        .collect(joining("\n")))
                        .map(LoadedTable::new)
                        .orElse(null)));
    }

    /** The versions of the documents that have a table of more than 1,000 rows. */
    public Set<String> large() {
        return Set.copyOf(jdbc.sql("SELECT version FROM document_tables WHERE row_count > 1000")
                .query(String.class)
                .list());
    }
}
