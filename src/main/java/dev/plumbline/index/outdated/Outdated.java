package dev.plumbline.index.outdated;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The documents and the statements that their owners have marked as outdated. They stay on record, and no search returns them. */
@Component
public class Outdated {
    /** With an empty quote it is for the whole document, until that has other content. */
    public record Mark(String id, String source, String title, String quote, String by, Instant time) {}

    /** The marks that hold at one moment. The stamp changes when they do. */
    public record Marks(String stamp, Map<String, List<Mark>> bySource) {
        public boolean hides(String source) {
            return bySource.containsKey(source) && quotesOf(source).contains("");
        }

        /** The statements of a document that are marked. */
        public Set<String> quotesOf(String source) {
            return bySource.getOrDefault(source, List.of()).stream()
                    .map(Mark::quote)
                    .collect(toSet());
        }

        /** The passage without what is outdated, which may leave it blank. */
        public Passage applyTo(Passage passage) {
            String text = hides(passage.source()) ? "" : passage.text();
            for (Mark mark : bySource.getOrDefault(passage.source(), List.of())) {
                if (!mark.quote().isEmpty() && mark.title().equals(passage.title())) {
                    text = without(text, mark.quote());
                }
            }
            return text.equals(passage.text()) ? passage : passage.withText(text);
        }

        /** Only a whole sentence, item or row goes, and never the same words within a longer one. */
        private static String without(String text, String quote) {
            StringBuilder rest = new StringBuilder(text);
            List<Unit> units = text.contains(quote) ? Layout.of(text) : List.of();
            for (int i = units.size() - 1; i >= 0; i--) {
                Span span = units.get(i).span();
                if (span.in(text).equals(quote)) {
                    int line = rest.lastIndexOf("\n", span.start() - 1) + 1;
                    boolean isWholeLine = rest.substring(line, span.start())
                                    .strip()
                                    .equals(units.get(i).position().marker().strip())
                            && (span.end() == rest.length() || rest.charAt(span.end()) == '\n');
                    rest.delete(isWholeLine ? line : span.start(), span.end() + (isWholeLine ? 1 : 0));
                }
            }
            return rest.length() == text.length() ? text : rest.toString().strip();
        }
    }

    private static final String IN_FORCE =
            " FROM outdated JOIN documents ON path = source WHERE quote <> '' OR outdated.content_hash = documents.content_hash";

    private final JdbcClient jdbc;
    private volatile Marks latest = new Marks("", Map.of());

    Outdated(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** As they stand now, whichever instance made them. */
    public Marks current() {
        String stamp = jdbc.sql("SELECT count(*), sum(marked_at)" + IN_FORCE)
                .query((row, number) -> row.getLong(1) + "/" + row.getLong(2))
                .single();
        Marks marks = latest;
        return marks.stamp().equals(stamp) ? marks : load();
    }

    /** The stamp is that of the rows that were read, which may be later than the one that called for them. */
    private synchronized Marks load() {
        List<Mark> all = jdbc.sql("SELECT outdated.*" + IN_FORCE)
                .query((row, number) -> new Mark(
                        row.getString("id"),
                        row.getString("source"),
                        row.getString("title"),
                        row.getString("quote"),
                        row.getString("marked_by"),
                        Instant.ofEpochMilli(row.getLong("marked_at"))))
                .list();
        latest = new Marks(
                all.size() + "/"
                        + all.stream()
                                .mapToLong(mark -> mark.time().toEpochMilli())
                                .sum(),
                all.stream().collect(groupingBy(Mark::source)));
        return latest;
    }

    /** As they stood at the last search, which is enough for reading on around its hits. */
    public Marks lastRead() {
        return latest;
    }

    public String markDocument(String source, String by) {
        return mark(source, "", "", by);
    }

    /** Returns the mark's id. */
    public String mark(String source, String title, String quote, String by) {
        String id = Hashes.ofParts(source, title, quote).substring(0, 24);
        if (jdbc.sql("""
        INSERT INTO outdated (id, source, title, quote, content_hash, marked_by, marked_at) SELECT ?, path, ?, ?, content_hash, ?, ? FROM documents WHERE path = ?
        ON CONFLICT (id) DO UPDATE SET content_hash = excluded.content_hash, marked_by = excluded.marked_by, marked_at = excluded.marked_at""")
                        .params(id, title, quote, by, System.currentTimeMillis(), source.replace('\0', ' '))
                        .update()
                == 0) {
            throw new Problem(
                    Problem.Kind.NOT_FOUND,
                    "There is no document \"" + source + "\". GET /api/v1/documents lists them.");
        }
        return id;
    }

    public void takeBack(String id) {
        jdbc.sql("DELETE FROM outdated WHERE id = ?").param(id).update();
    }

    /** A mark quotes its document, so it goes when that does. */
    public void forget(String source) {
        jdbc.sql("DELETE FROM outdated WHERE source = ?").param(source).update();
    }
}
