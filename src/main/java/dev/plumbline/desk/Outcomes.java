package dev.plumbline.desk;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.records.Erasable;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table that says how owners settled the answers in their inboxes. */
@Component
public class Outcomes implements Erasable {
    public enum Kind {
        VERIFIED,
        OUTDATED,
        FIXED,
        DISMISSED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * What the asker is told.
     *
     * @param verified the id of the verified answer that was written for it
     * @param expected a right answer, for the regression set; it is not told, since its asker may not be allowed to read it
     */
    public record Settled(
            Kind kind,
            @Nullable String note,
            String by,
            Instant time,
            @JsonIgnore @Nullable String verified,
            @JsonIgnore @Nullable String expected) {}

    private final JdbcClient jdbc;

    Outcomes(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void put(String answerId, Settled outcome) {
        jdbc.sql("""
        INSERT INTO outcomes (id, kind, note, verified, expected, author, settled_at) VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, note = excluded.note, verified = excluded.verified, expected = excluded.expected,
            author = excluded.author, settled_at = excluded.settled_at""")
                .params(
                        answerId,
                        outcome.kind().name(),
                        outcome.note(),
                        outcome.verified(),
                        outcome.expected(),
                        outcome.by(),
                        outcome.time().toEpochMilli())
                .update();
    }

    public Optional<Settled> of(String answerId) {
        return jdbc.sql("SELECT * FROM outcomes WHERE id = ?")
                .param(answerId)
                .query((row, number) -> new Settled(
                        Kind.valueOf(row.getString("kind")),
                        row.getString("note"),
                        row.getString("author"),
                        Instant.ofEpochMilli(row.getLong("settled_at")),
                        row.getString("verified"),
                        row.getString("expected")))
                .optional();
    }

    /** The answers that an owner agreed were wrong, the earliest first. */
    List<String> confirmed() {
        return jdbc.sql("SELECT id FROM outcomes WHERE kind <> 'DISMISSED' ORDER BY settled_at")
                .query(String.class)
                .list();
    }

    @Override
    public void forget(String answerId) {
        jdbc.sql("DELETE FROM outcomes WHERE id = ?").param(answerId).update();
    }
}
