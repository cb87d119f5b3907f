package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.check.Check;
import dev.plumbline.index.Originals;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.AuditSettings;
import java.time.Instant;
import java.util.HashMap;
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

    private static final int LOOKED_AT = 500;

    /** The verdict is left out, so that it cannot sway the reviewer. */
    public record Item(
            String id,
            String reason,
            @Nullable String question,
            @Nullable String draft,
            List<Answer.Citation> evidence) {}

    private final JdbcClient jdbc;
    private final AnswerStore answers;
    private final Originals originals;
    private final AuditSettings settings;

    ReviewQueue(JdbcClient jdbc, AnswerStore answers, Originals originals, AuditSettings settings) {
        this.jdbc = jdbc;
        this.answers = answers;
        this.originals = originals;
        this.settings = settings;
    }

    @Nullable
    String reasonFor(@Nullable Check draft, String bot) {
        if (draft == null || draft.claims().isEmpty()) {
            return null;
        }
        if (ThreadLocalRandom.current().nextDouble() < settings.reviewShare()
                || (settings.reviewShare() > 0
                        && waiting(RANDOM, Instant.EPOCH, bot, LEAST_DRAWN).size() < LEAST_DRAWN)) {
            return RANDOM;
        }
        return draft.verdict() != Check.Verdict.PASS || requireNonNullElse(draft.risk(), 1.0) >= DOUBTFUL_RISK
                ? DOUBTFUL
                : null;
    }

    /** The newest of each kind, of those whose documents are within the scope. */
    public List<Item> items(Instant since, @Nullable String bot, int ofEach, Scope scope) {
        return Stream.of(DOUBTFUL, RANDOM)
                .flatMap(reason -> waiting(reason, since, bot, LOOKED_AT).stream()
                        .flatMap(id -> answers.transcript(id, scope).stream())
                        .filter(shown -> !shown.answer().redacted())
                        .limit(ofEach)
                        .map(shown -> new Item(
                                shown.answer().id(),
                                reason,
                                shown.answer().question(),
                                shown.draft(),
                                Answer.Citation.numbering(shown.evidence(), originals))))
                .toList();
    }

    private List<String> waiting(String reason, Instant since, @Nullable String bot, int most) {
        return jdbc.sql(
                        "SELECT id FROM ledger WHERE queue = ? AND reviewed = 0 AND created_at >= ? AND bot = coalesce(?, bot) ORDER BY created_at DESC LIMIT ?")
                .params(reason, since.toEpochMilli(), bot, most)
                .query(String.class)
                .list();
    }

    /** A label on a delivered answer counts only if the gate left the draft as it was. Of several labels, the latest counts. */
    public Agreement agreement(Instant since) {
        Map<String, Map.Entry<Boolean, Boolean>> labels = new HashMap<>();
        jdbc.sql("""
                        SELECT labels.id, hallucinated, verdict FROM labels CROSS JOIN ledger
                WHERE ledger.id = labels.id AND queue = 'random' AND created_at >= ? AND verdict <> 'UNCHECKED' AND (about = 'draft' OR verdict = 'PASS')
                        ORDER BY updated_at""").param(since.toEpochMilli()).query(row -> {
            labels.put(
                    row.getString(1),
                    Map.entry(row.getBoolean(2), !row.getString(3).equals("PASS")));
        });
        return Agreement.of(labels.values(), Map.Entry::getKey, Map.Entry::getValue);
    }
}
