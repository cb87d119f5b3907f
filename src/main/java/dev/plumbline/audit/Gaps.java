package dev.plumbline.audit;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import dev.plumbline.records.Erasable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What the documents lack: the questions that they did not answer, grouped by meaning. */
@Component
public class Gaps implements Erasable {

    /** A new question is compared with the groups that were last added to, this many. */
    private static final int COMPARED = 2000;

    /** One in a thousand pairs of questions that different documents answer has this cosine. */
    private static final double SAME_GAP = 0.53;

    private static final int EXAMPLES = 4;

    public record Gap(String id, int count, Instant lastAsked, List<String> questions) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Place(String gap, float[] vector) {}

    private final JdbcClient jdbc;
    private final Similarity similarity;

    Gaps(JdbcClient jdbc, Similarity similarity) {

        this.jdbc = jdbc;
        this.similarity = similarity;
    }

    /** The group, old or new, of each unanswered question, by the answer's id. */
    Map<String, Place> place(List<AuditRecord> unanswered) {
        if (unanswered.isEmpty()) {
            return Map.of();
        }
        Iterator<float[]> vectors = similarity
                .vectors(unanswered.stream().map(AuditRecord::subject).toList(), Priority.JUDGE)
                .iterator();
        List<Place> known = new ArrayList<>(
                jdbc.sql("SELECT id, vector FROM gaps WHERE embedder = ? AND dismissed = 0 ORDER BY last_at DESC LIMIT "
                                + COMPARED)
                        .param(similarity.name())
                        .query((row, number) -> new Place(row.getString(1), Vectors.read(row.getBytes(2))))
                        .list());
        Map<String, Place> places = new HashMap<>();
        for (AuditRecord audit : unanswered) {
            float[] vector = vectors.next();
            Place place = known.stream()
                    .max(Comparator.comparingDouble(each -> Vectors.cosine(each.vector(), vector)))
                    .filter(nearest -> Vectors.cosine(nearest.vector(), vector) >= SAME_GAP)
                    .orElse(null);
            if (place == null) {
                place = new Place(UUID.randomUUID().toString(), vector);
                known.add(place);
            }
            places.put(audit.id(), place);
        }
        return places;
    }

    void add(Place place, Instant time) {
        jdbc.sql(
                        "INSERT INTO gaps (id, asked, last_at, vector, embedder) VALUES (?, 1, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET asked = gaps.asked + 1, last_at = excluded.last_at")
                .params(place.gap(), time.toEpochMilli(), Vectors.bytes(place.vector()), similarity.name())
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

    /** Takes an answer that is being deleted out of its group. The group's vector may be this question's, so it goes too. */
    @Override
    public void forget(String answerId) {
        jdbc.sql("SELECT gap FROM ledger WHERE id = ? AND gap IS NOT NULL")
                .param(answerId)
                .query(String.class)
                .optional()
                .filter(gap -> jdbc.sql("UPDATE ledger SET gap = NULL WHERE id = ? AND gap IS NOT NULL")
                                .param(answerId)
                                .update()
                        == 1) // once, among instances
                .ifPresent(gap -> {
                    jdbc.sql("UPDATE gaps SET asked = asked - 1, vector = ?, embedder = '' WHERE id = ?")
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
                        SELECT gap, count(*) AS times, max(created_at) AS latest FROM ledger JOIN gaps ON gaps.id = gap
                        WHERE gap IS NOT NULL AND created_at >= ? AND dismissed = 0 GROUP BY gap ORDER BY times DESC, latest DESC LIMIT ?""")
                .params(since.toEpochMilli(), limit)
                .query((row, number) ->
                        new Gap(row.getString(1), row.getInt(2), Instant.ofEpochMilli(row.getLong(3)), List.of()))
                .list();
    }

    /** The same, each with its latest wordings. */
    public List<Gap> ranked(Instant since, int limit) {
        return counted(since, limit).stream()
                .map(gap -> new Gap(
                        gap.id(),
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
        mark(id, 1, "There is no gap with this id.");
    }

    /** Dismisses the gap that the answer is in, if any. */
    public void dismissThatOf(String answerId) {
        jdbc.sql("UPDATE gaps SET dismissed = 1 WHERE id IN (SELECT gap FROM ledger WHERE id = ?)")
                .param(answerId)
                .update();
    }

    public void restore(String id) {
        mark(id, 0, "There is no dismissed gap with this id.");
    }

    private void mark(String id, int dismissed, String otherwise) {
        if (jdbc.sql("UPDATE gaps SET dismissed = ? WHERE id = ? AND dismissed <> ?")
                        .params(dismissed, id, dismissed)
                        .update()
                == 0) {
            throw new Problem(Problem.Kind.NOT_FOUND, otherwise);
        }
    }
}
