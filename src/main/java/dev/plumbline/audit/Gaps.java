package dev.plumbline.audit;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import dev.plumbline.records.Erasable;
import dev.plumbline.text.Question;
import dev.plumbline.text.Turn;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What the documents lack: the questions that they did not answer, grouped by meaning. */
@Component
public class Gaps implements Erasable {

    /** A new question is compared with the groups that were last added to, this many. */
    private static final int COMPARED = 2000;

    private static final int EXAMPLES = 4;

    public record Gap(String id, String title, int count, Instant lastAsked, List<String> questions) {}

    @SuppressWarnings("ArrayRecordComponent") // the same place has the same array
    record Place(String gap, float[] vector, @Nullable String title) {}

    private final JdbcClient jdbc;
    private final Similarity similarity;
    private final Conversations conversations;

    Gaps(JdbcClient jdbc, Similarity similarity, Conversations conversations) {
        this.conversations = conversations;
        this.jdbc = jdbc;
        this.similarity = similarity;
    }

    /** The gaps that a new question may join. */
    List<Place> latest() {
        return jdbc.sql(
                        "SELECT id, vector, title FROM gaps WHERE embedder = ? AND dismissed = 0 ORDER BY last_at DESC LIMIT "
                                + COMPARED)
                .param(similarity.name())
                .query((row, number) -> new Place(row.getString(1), Vectors.read(row.getBytes(2)), row.getString(3)))
                .list();
    }

    /** The question with the two before it, but without their answers, which not every reviewer may read. */
    Question asked(String answerId, String question) {
        List<Turn> earlier = conversations.before(answerId, Scope.EVERYTHING);
        return new Question(
                question,
                earlier.stream()
                        .skip(Math.max(0, earlier.size() - 2))
                        .map(turn -> new Turn(turn.question(), ""))
                        .toList());
    }

    /** Stands in for a title: one of its first questions that opened a conversation, or else the first, after the question before it. */
    String wordingOf(String gap) {
        List<Question> first = jdbc
                .sql("SELECT id, question FROM ledger WHERE gap = ? ORDER BY created_at LIMIT " + EXAMPLES)
                .param(gap)
                .query((row, number) -> Map.entry(row.getString(1), row.getString(2)))
                .list()
                .stream()
                .map(row -> asked(row.getKey(), row.getValue()))
                .toList();
        return first.stream()
                .filter(question -> question.earlier().isEmpty())
                .findFirst()
                .map(Question::text)
                .or(() -> first.stream().findFirst().map(question -> question.after(1)))
                .orElse("");
    }

    /** The questions that are in no gap yet, oldest first. */
    List<AuditRecord> unplaced(int most) {
        return jdbc.sql(
                        "SELECT audit FROM ledger JOIN answers USING (id) WHERE unplaced = 1 ORDER BY ledger.created_at LIMIT ?")
                .param(most)
                .query((row, number) -> Json.read(row.getString(1), AuditRecord.class))
                .list();
    }

    /** Does nothing if another instance was first, or the answer is gone. Call it in a transaction. */
    void add(AuditRecord question, Place place) {
        if (jdbc.sql("UPDATE ledger SET unplaced = 0, gap = ? WHERE id = ? AND unplaced = 1")
                        .params(place.gap(), question.id())
                        .update()
                == 0) {
            return;
        }
        jdbc.sql(
                        "INSERT INTO gaps (id, asked, last_at, vector, embedder, title) VALUES (?, 1, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET asked = gaps.asked + 1, last_at = excluded.last_at")
                .params(
                        place.gap(),
                        question.time().toEpochMilli(),
                        Vectors.bytes(place.vector()),
                        similarity.name(),
                        place.title())
                .update();
    }

    /** Embeds a group's earliest question again where another embedder made its vector, or that vector was erased. */
    void renewVectors() {
        // Written as two ranges, which the index can answer.
        for (String gap : jdbc.sql("SELECT id FROM gaps WHERE embedder < :name OR embedder > :name")
                .param("name", similarity.name())
                .query(String.class)
                .list()) {
            jdbc.sql(
                            "SELECT audit FROM ledger JOIN answers USING (id) WHERE gap = ? ORDER BY ledger.created_at LIMIT 1")
                    .param(gap)
                    .query(String.class)
                    .optional()
                    .map(json -> Json.read(json, AuditRecord.class))
                    .ifPresent(first -> jdbc.sql(
                                    "UPDATE gaps SET vector = ?, embedder = ? WHERE id = ? AND EXISTS (SELECT 1 FROM ledger WHERE id = ? AND gap = gaps.id)")
                            .params(
                                    Vectors.bytes(similarity
                                            .vectors(List.of(first.subject()), Priority.JUDGE)
                                            .get(0)),
                                    similarity.name(),
                                    gap,
                                    first.id())
                            .update());
        }
    }

    /** Takes an answer that is being deleted out of its group. The group's vector and title may be this question's, so they go too. */
    @Override
    public void forget(String answerId) {
        jdbc.sql("UPDATE ledger SET unplaced = 0 WHERE id = ? AND unplaced = 1")
                .param(answerId)
                .update();
        jdbc.sql("SELECT gap FROM ledger WHERE id = ? AND gap IS NOT NULL")
                .param(answerId)
                .query(String.class)
                .optional()
                .filter(gap -> jdbc.sql("UPDATE ledger SET gap = NULL WHERE id = ? AND gap IS NOT NULL")
                                .param(answerId)
                                .update()
                        == 1) // once, among instances
                .ifPresent(gap -> {
                    jdbc.sql("UPDATE gaps SET asked = asked - 1, vector = ?, embedder = '', title = NULL WHERE id = ?")
                            .params(new byte[0], gap)
                            .update();
                    jdbc.sql("DELETE FROM gaps WHERE id = ? AND asked <= 0")
                            .param(gap)
                            .update();
                });
    }

    /** The most asked since the time first, without their wordings. */
    public List<Gap> counted(Instant since, int limit) {
        return jdbc.sql("""
                        SELECT gap, count(*) AS times, max(created_at) AS latest, coalesce(max(title), '') FROM ledger JOIN gaps ON gaps.id = gap
                        WHERE gap IS NOT NULL AND created_at >= ? AND dismissed = 0 GROUP BY gap ORDER BY times DESC, latest DESC LIMIT ?""")
                .params(since.toEpochMilli(), limit)
                .query((row, number) -> new Gap(
                        row.getString(1),
                        row.getString(4),
                        row.getInt(2),
                        Instant.ofEpochMilli(row.getLong(3)),
                        List.of()))
                .list();
    }

    /** The same, each with its latest wordings. */
    public List<Gap> ranked(Instant since, int limit) {
        return counted(since, limit).stream()
                .map(gap -> new Gap(
                        gap.id(),
                        gap.title().isEmpty() ? wordingOf(gap.id()) : gap.title(),
                        gap.count(),
                        gap.lastAsked(),
                        jdbc
                                .sql(
                                        "SELECT question FROM ledger WHERE gap = ? AND created_at >= ? ORDER BY created_at DESC LIMIT 20")
                                .params(gap.id(), since.toEpochMilli())
                                .query(String.class)
                                .list()
                                .stream()
                                .distinct()
                                .limit(EXAMPLES)
                                .toList()))
                .toList();
    }

    /** For a gap that has been filled. Asked in vain again, it starts from one. */
    public void dismiss(String id) {
        mark(id, 1);
    }

    /** Dismisses the gap that the answer is in, if any. */
    public void dismissThatOf(String answerId) {
        jdbc.sql("UPDATE gaps SET dismissed = 1 WHERE id IN (SELECT gap FROM ledger WHERE id = ?)")
                .param(answerId)
                .update();
    }

    public void restore(String id) {
        mark(id, 0);
    }

    /** A colleague may have done the same a moment ago, which is no error. */
    private void mark(String id, int dismissed) {
        if (jdbc.sql("UPDATE gaps SET dismissed = ? WHERE id = ?")
                        .params(dismissed, id)
                        .update()
                == 0) {
            throw new Problem(Problem.Kind.NOT_FOUND, "There is no gap with this id.");
        }
    }
}
