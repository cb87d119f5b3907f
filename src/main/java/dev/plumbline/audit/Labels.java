package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Json;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.text.Passage;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of feedback, and the labels in it as rows for calibration. */
@Component
public class Labels {
    private final JdbcClient jdbc;
    private final AnswerStore answers;

    Labels(JdbcClient jdbc, AnswerStore answers) {
        this.jdbc = jdbc;
        this.answers = answers;
    }

    /** Returns all that has now been said of the answer. */
    public Feedback add(String id, Feedback feedback) {
        jdbc.sql("""
                INSERT INTO feedback (id, helpful, hallucinated, about, comment, updated_at) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET helpful = coalesce(excluded.helpful, feedback.helpful),
                    hallucinated = coalesce(excluded.hallucinated, feedback.hallucinated),
                    about = coalesce(excluded.about, feedback.about), comment = coalesce(excluded.comment, feedback.comment),
                    updated_at = excluded.updated_at""")
                .params(
                        id,
                        feedback.helpful(),
                        feedback.hallucinated(),
                        feedback.about(),
                        feedback.comment(),
                        System.currentTimeMillis())
                .update();
        if (feedback.hallucinated() != null) {
            jdbc.sql("UPDATE ledger SET reviewed = 1 WHERE id = ?").param(id).update();
        }
        return find(id).orElseThrow();
    }

    public Optional<Feedback> find(String id) {
        return jdbc.sql("SELECT helpful, hallucinated, about, comment FROM feedback WHERE id = ?")
                .param(id)
                .query(Feedback.class)
                .optional();
    }

    /** Each labelled text with its sources, in the columns that {@code calibrate} reads. A decline has no text to label. */
    public Stream<Map<String, Object>> export() {
        return jdbc
                .sql("SELECT id FROM feedback WHERE hallucinated IS NOT NULL ORDER BY updated_at")
                .query(String.class)
                .list()
                .stream()
                .flatMap(id ->
                        find(id)
                                .flatMap(
                                        feedback -> answers.transcript(id).map(transcript -> row(transcript, feedback)))
                                .stream());
    }

    private static Map<String, Object> row(Transcript transcript, Feedback feedback) {
        Answer answer = transcript.answer();
        String text = Feedback.DRAFT.equals(feedback.about())
                ? transcript.draft()
                : answer.status() == Status.ANSWERED ? answer.answer() : null;
        return Json.object(
                "id",
                answer.id(),
                "question",
                answer.question(),
                "answer",
                requireNonNullElse(text, ""),
                "contexts",
                transcript.evidence().stream().map(Passage::whole).toList(),
                "hallucinated",
                feedback.hallucinated());
    }
}
