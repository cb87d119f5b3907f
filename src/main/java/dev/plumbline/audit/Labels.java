package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Json;
import dev.plumbline.privacy.Masker;
import dev.plumbline.records.AnswerIndex;
import dev.plumbline.records.AnswerLock;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Outbox;
import dev.plumbline.text.Passage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The tables of feedback and labels, and the labels as rows for calibration. */
@Component
public class Labels {
    /** Who gives a label. Each key keeps one label on an answer and one on its draft. */
    public record Reviewer(String key, String name) {}

    public record Counts(int helpful, int unhelpful, int commented) {}

    private final AnswerIndex answerIndex;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final AnswerStore answers;
    private final AnswerLock lock;
    private final AuditSettings settings;
    private final Outbox outbox;
    private final ApplicationEventPublisher events;
    private final Masker masker;

    Labels(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            AnswerStore answers,
            AnswerLock lock,
            AuditSettings settings,
            AnswerIndex answerIndex,
            Outbox outbox,
            ApplicationEventPublisher events,
            Masker masker) {
        this.masker = masker;
        this.events = events;
        this.outbox = outbox;
        this.answerIndex = answerIndex;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.answers = answers;
        this.lock = lock;
        this.settings = settings;
    }

    /** Returns all that has now been said of the answer. Its audit record is sent again with that. */
    public Feedback add(String id, Feedback feedback, Reviewer reviewer) {
        long now = System.currentTimeMillis();
        transaction.executeWithoutResult(status -> {
            lock.hold(id);
            jdbc.sql("""
                            INSERT INTO feedback (id, helpful, comment, updated_at, rated_at) VALUES (?, ?, ?, ?, ?)
                            ON CONFLICT (id) DO UPDATE SET helpful = coalesce(excluded.helpful, feedback.helpful),
                                comment = coalesce(excluded.comment, feedback.comment), updated_at = excluded.updated_at,
                        rated_at = coalesce(nullif(excluded.rated_at, 0), feedback.rated_at)""")
                    .params(
                            id,
                            feedback.helpful(),
                            feedback.comment() == null ? null : masker.mask(feedback.comment()),
                            now,
                            feedback.helpful() == null && feedback.comment() == null ? 0 : now)
                    .update();
            if (feedback.hallucinated() != null) {
                jdbc.sql("""
                                INSERT INTO labels (id, reviewer, about, name, hallucinated, updated_at) VALUES (?, ?, ?, ?, ?, ?)
                                ON CONFLICT (id, reviewer, about) DO UPDATE SET hallucinated = excluded.hallucinated, updated_at = excluded.updated_at""")
                        .params(
                                id,
                                reviewer.key(),
                                feedback.about(),
                                settings.callers() ? reviewer.name() : "",
                                feedback.hallucinated(),
                                now)
                        .update();
                markReviewed(id);
            }
            outbox.add(id, null);
        });
        events.publishEvent(feedback);
        return find(id).orElseThrow();
    }

    /** Whether the reviewer's own label on the answer, or on its draft, says hallucinated. */
    public Optional<Boolean> given(String id, Reviewer reviewer, String about) {
        return jdbc.sql("SELECT hallucinated FROM labels WHERE id = ? AND reviewer = ? AND about = ?")
                .params(id, reviewer.key(), about)
                .query(Boolean.class)
                .optional();
    }

    /** Takes back the reviewer's own labels: on both texts, or on the one that is named. A draft that is left with none waits for review again. */
    public void withdraw(String id, Reviewer reviewer, @Nullable String about) {
        if (about != null) {
            Feedback.requireAbout(about);
        }
        transaction.executeWithoutResult(status -> {
            lock.hold(id);
            jdbc.sql("DELETE FROM labels WHERE id = ? AND reviewer = ? AND about = coalesce(?, about)")
                    .params(id, reviewer.key(), about)
                    .update();
            markReviewed(id);
            outbox.add(id, null);
        });
    }

    private void markReviewed(String id) {
        jdbc.sql(
                        "UPDATE ledger SET reviewed = CASE WHEN EXISTS (SELECT 1 FROM labels WHERE labels.id = ledger.id) THEN 1 ELSE 0 END WHERE id = ?")
                .param(id)
                .update();
    }

    /** True if an answer to this question, given since that time, was called unhelpful or hallucinated. */
    boolean findsFaultWith(String question, Instant since) {
        return jdbc.sql("""
     SELECT 1 FROM feedback JOIN ledger USING (id) WHERE feedback.updated_at >= :since AND created_at >= :since AND question = :question
         AND (helpful = :no OR EXISTS (SELECT 1 FROM labels WHERE labels.id = ledger.id AND hallucinated <> :no)) LIMIT 1""")
                .param("since", since.toEpochMilli())
                .param("question", question)
                .param("no", false)
                .query(Integer.class)
                .optional()
                .isPresent();
    }

    public Optional<Feedback> find(String id) {
        List<Feedback.Label> labels = labelsOf(id);
        Optional<Feedback.Label> latest = labels.stream().reduce((earlier, later) -> later);
        return jdbc.sql("SELECT helpful, comment FROM feedback WHERE id = ?")
                .param(id)
                .query((row, number) -> new Feedback(
                        row.getObject(1) == null ? null : row.getBoolean(1),
                        latest.map(Feedback.Label::hallucinated).orElse(null),
                        latest.map(Feedback.Label::about).orElse(null),
                        row.getString(2),
                        labels))
                .optional();
    }

    /** How many of a bot's answers since the time were called helpful and unhelpful, or have a comment. With no bot, anyone's. */
    public Counts count(Instant since, @Nullable String bot) {
        return jdbc.sql("""
        SELECT count(*) FILTER (WHERE helpful) AS helpful, count(*) FILTER (WHERE NOT helpful) AS unhelpful, count(*) FILTER (WHERE comment <> '') AS commented
        FROM feedback WHERE EXISTS (SELECT 1 FROM ledger WHERE ledger.id = feedback.id AND created_at >= ? AND bot = coalesce(?, bot))""")
                .params(since.toEpochMilli(), bot)
                .query(Counts.class)
                .single();
    }

    private List<Feedback.Label> labelsOf(String id) {
        return jdbc.sql("SELECT name, about, hallucinated, updated_at FROM labels WHERE id = ? ORDER BY updated_at")
                .param(id)
                .query((row, number) -> new Feedback.Label(
                        settings.callers() ? row.getString(1) : "",
                        row.getString(2),
                        row.getBoolean(3),
                        Instant.ofEpochMilli(row.getLong(4))))
                .list();
    }

    /** Each label on an answer given since the time, in the columns that {@code calibrate} reads. A decline has no text to label. */
    public Stream<Map<String, Object>> export(Instant since, Scope scope) {
        return jdbc
                .sql(
                        "SELECT id FROM labels JOIN ledger USING (id) WHERE created_at >= ? GROUP BY id ORDER BY max(updated_at)")
                .param(since.toEpochMilli())
                .query(String.class)
                .list()
                .stream()
                .flatMap(id -> answers.transcript(id, scope).stream())
                .filter(transcript -> !transcript.answer().redacted())
                .flatMap(transcript ->
                        labelsOf(transcript.answer().id()).stream().map(label -> row(transcript, label)));
    }

    private Map<String, Object> row(Transcript transcript, Feedback.Label label) {
        Answer answer = transcript.answer();
        String text = Feedback.DRAFT.equals(label.about())
                ? transcript.draft()
                : answer.status() == Status.ANSWERED ? answer.answer() : null;
        return Json.object(
                "id", answer.id(),
                "question", answer.question(),
                "answer", requireNonNullElse(text, ""),
                "contexts", transcript.evidence().stream().map(Passage::whole).toList(),
                "hallucinated", label.hallucinated(),
                "about", label.about(),
                "reviewer", label.reviewer().isEmpty() ? null : label.reviewer(),
                "caller", answerIndex.callerOf(answer.id()).orElse(null));
    }
}
