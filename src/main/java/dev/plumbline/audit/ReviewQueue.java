package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.check.Check;
import dev.plumbline.records.AuditSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The first drafts that people should label. Only those drawn at random can say how good the checker is. */
@Component
public class ReviewQueue {
    private static final String RANDOM = "random";
    private static final String DOUBTFUL = "doubtful";
    private static final double DOUBTFUL_RISK = 0.35;

    /** A quiet service draws every draft until this many wait. That does not depend on the verdict, so it biases nothing. */
    private static final int LEAST_DRAWN = 10;

    /** The verdict is left out, so that it cannot sway the reviewer. */
    public record Item(
            String id,
            String reason,
            @Nullable String question,
            @Nullable String draft,
            List<Answer.Citation> evidence) {}

    private final JdbcClient jdbc;
    private final AuditStore audits;
    private final AuditSettings settings;

    ReviewQueue(JdbcClient jdbc, AuditStore audits, AuditSettings settings) {
        this.jdbc = jdbc;
        this.audits = audits;
        this.settings = settings;
    }

    @Nullable
    String reasonFor(@Nullable Check draft) {
        if (draft == null || draft.claims().isEmpty()) {
            return null;
        }
        if (ThreadLocalRandom.current().nextDouble() < settings.reviewShare()
                || (settings.reviewShare() > 0 && waiting(RANDOM, LEAST_DRAWN).size() < LEAST_DRAWN)) {
            return RANDOM;
        }
        return draft.verdict() != Check.Verdict.PASS || requireNonNullElse(draft.risk(), 1.0) >= DOUBTFUL_RISK
                ? DOUBTFUL
                : null;
    }

    /** The newest of each kind. */
    public List<Item> items(int ofEach) {
        return Stream.of(DOUBTFUL, RANDOM)
                .flatMap(reason -> waiting(reason, ofEach).stream()
                        .flatMap(id -> audits.find(id).stream())
                        .map(audit -> new Item(audit.id(), reason, audit.question(), audit.draft(), audit.evidence())))
                .toList();
    }

    private List<String> waiting(String reason, int most) {
        return jdbc.sql("SELECT id FROM ledger WHERE queue = ? AND reviewed = 0 ORDER BY created_at DESC LIMIT ?")
                .params(reason, most)
                .query(String.class)
                .list();
    }

    /** A label on a delivered answer counts only if the gate left the draft as it was. */
    public Agreement agreement() {
        List<Map.Entry<Boolean, Boolean>> labels = jdbc.sql("""
                SELECT hallucinated, verdict FROM ledger JOIN feedback USING (id)
                WHERE queue = 'random' AND reviewed = 1 AND verdict <> 'UNCHECKED' AND (about = 'draft' OR verdict = 'PASS')""")
                .query((row, number) ->
                        Map.entry(row.getBoolean(1), !row.getString(2).equals("PASS")))
                .list();
        return Agreement.of(labels, Map.Entry::getKey, Map.Entry::getValue);
    }
}
