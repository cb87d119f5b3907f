package dev.plumbline.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Puts each unanswered question in a gap, old or new: by the subject that an LLM names, or with none by its embedding.
 * To spare calls, questions wait for the LLM until there are twenty, or until someone looks at the gaps.
 */
@Component("gapPlacer")
public class GapPlacer {
    /** One in a thousand pairs of questions that different documents answer has this cosine. */
    private static final double SAME_GAP = 0.53;

    private static final int QUESTIONS_A_CALL = 20;
    private static final int CANDIDATES_A_QUESTION = 8;

    private final Gaps gaps;
    private final GapSubjects subjects;
    private final Similarity similarity;

    private final TransactionTemplate transaction;
    private final FailureLog failures = new FailureLog(GapPlacer.class, "Unanswered questions wait for their gaps");

    /** Fair, so that a reader does not wait for a whole backlog. */
    private final ReentrantLock turn = new ReentrantLock(true);

    GapPlacer(Gaps gaps, GapSubjects subjects, Similarity similarity, TransactionTemplate transaction) {
        this.gaps = gaps;
        this.subjects = subjects;
        this.similarity = similarity;
        this.transaction = transaction;
    }

    public void catchUp() {
        boolean placed;
        do {
            placed = placeNext(subjects.isAvailable() ? QUESTIONS_A_CALL : 1);
        } while (placed);
    }

    /** Call it before the gaps are shown. */
    public void placeTheRest() {
        placeNext(1);
    }

    /** False if too few wait, or after a failure, which leaves them waiting. */
    private boolean placeNext(int fewest) {
        turn.lock();
        try {
            gaps.renewVectors();
            List<AuditRecord> batch = gaps.unplaced(QUESTIONS_A_CALL);
            if (batch.size() >= fewest) {
                place(batch);
            }
            failures.clear();
            return batch.size() >= fewest;
        } catch (Problem | DataAccessException | TransactionException failure) {
            failures.report(Problem.rootMessage(failure));
            return false;
        } finally {
            turn.unlock();
        }
    }

    private void place(List<AuditRecord> batch) {
        List<Gaps.Place> known = new ArrayList<>(gaps.latest());
        List<float[]> vectors =
                similarity.vectors(batch.stream().map(AuditRecord::subject).toList(), Priority.JUDGE);
        List<Gaps.Place> places = (subjects.isAvailable()
                        ? bySubject(batch, vectors, known)
                        : Optional.<List<Gaps.Place>>empty())
                .orElseGet(() -> vectors.stream()
                        .map(vector -> byEmbedding(vector, known))
                        .toList());
        transaction.executeWithoutResult(
                status -> IntStream.range(0, batch.size()).forEach(i -> gaps.add(batch.get(i), places.get(i))));
    }

    private Optional<List<Gaps.Place>> bySubject(
            List<AuditRecord> batch, List<float[]> vectors, List<Gaps.Place> known) {
        List<Gaps.Place> candidates = vectors.stream()
                .flatMap(vector -> nearest(vector, known).limit(CANDIDATES_A_QUESTION))
                .distinct()
                .map(place -> place.title() != null
                        ? place
                        : new Gaps.Place(
                                place.gap(), place.vector(), GapSubjects.shortened(gaps.wordingOf(place.gap()))))
                .toList();
        return subjects.of(
                        batch.stream()
                                .map(audit -> gaps.asked(audit.id(), requireNonNullElse(audit.question(), "")))
                                .toList(),
                        candidates.stream()
                                .map(place -> requireNonNull(place.title()))
                                .toList())
                .map(titles -> {
                    List<Gaps.Place> places = new ArrayList<>();
                    for (int i = 0; i < titles.size(); i++) {
                        String title = titles.get(i);
                        Optional<Gaps.Place> old = Stream.concat(candidates.stream(), known.stream())
                                .filter(place -> title.equalsIgnoreCase(place.title()))
                                .findFirst();
                        places.add(old.isPresent() ? old.get() : open(vectors.get(i), title, known));
                    }
                    return places;
                });
    }

    private static Gaps.Place byEmbedding(float[] vector, List<Gaps.Place> known) {
        return nearest(vector, known)
                .findFirst()
                .filter(place -> Vectors.cosine(place.vector(), vector) >= SAME_GAP)
                .orElseGet(() -> open(vector, null, known));
    }

    private static Stream<Gaps.Place> nearest(float[] vector, List<Gaps.Place> known) {
        return known.stream()
                .map(place -> Map.entry(place, Vectors.cosine(place.vector(), vector)))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey);
    }

    private static Gaps.Place open(float[] vector, @Nullable String title, List<Gaps.Place> known) {
        Gaps.Place place = new Gaps.Place(UUID.randomUUID().toString(), vector, title);
        known.add(place);
        return place;
    }
}
