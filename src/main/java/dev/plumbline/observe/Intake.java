package dev.plumbline.observe;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Problem;
import dev.plumbline.db.Instances;
import dev.plumbline.privacy.Masker;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.Outbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Records observations. They are judged later, from the outbox. */
@Component("intake")
public class Intake {
    private static final int MOST_WAITING = 1_000_000;

    /** So few that our own answers never wait long for the database. */
    private static final int WRITTEN_AT_ONCE = 25;

    /** Why the item at an index, from 0, was not recorded. */
    public record Refusal(
            int index,
            int status,
            String detail,
            @JsonIgnore Problem problem,
            @JsonIgnore String text) {}

    public record Receipt(
            List<String> ids,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Refusal> errors) {}

    private record Read(int index, Observation observation) {}

    private final Semaphore turn = new Semaphore(1, true);
    private final AnswerStore answers;
    private final TransactionTemplate transaction;
    private final LoadingCache<Outbox, Long> waiting =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofSeconds(5)).build(Outbox::depth);
    private final Outbox outbox;
    private final Instances instances;
    private final Masker masker;

    Intake(AnswerStore answers, TransactionTemplate transaction, Outbox outbox, Instances instances, Masker masker) {
        this.masker = masker;
        this.answers = answers;
        this.transaction = transaction;
        this.outbox = outbox;
        this.instances = instances;
    }

    public Receipt record(Batch batch) {
        if (waiting.get(outbox) >= MOST_WAITING) {
            throw new Problem(
                            Problem.Kind.UNAVAILABLE,
                            MOST_WAITING
                                    + " answers wait for the judge. Try again later, or lower plumbline.observations.judge-share.")
                    .retryAfter(Duration.ofMinutes(1));
        }
        Map<Integer, Problem> problems = new TreeMap<>();
        List<Read> sound = new ArrayList<>();
        for (int i = 0; i < batch.items().size(); i++) {
            try {
                UnaryOperator<String> mask = masker.together();
                sound.add(new Read(i, batch.items().get(i).read().apply(mask).masked(mask)));
            } catch (Problem problem) {
                problems.put(i, problem);
            }
        }
        for (int from = 0; from < sound.size(); from += WRITTEN_AT_ONCE) {
            write(sound.subList(from, Math.min(sound.size(), from + WRITTEN_AT_ONCE)), batch.sender(), problems);
        }
        return new Receipt(
                sound.stream()
                        .filter(each -> !problems.containsKey(each.index()))
                        .map(each -> each.observation().id())
                        .toList(),
                problems.entrySet().stream()
                        .map(each -> new Refusal(
                                each.getKey(),
                                each.getValue().details().status(),
                                each.getValue().detail(),
                                each.getValue(),
                                batch.items().get(each.getKey()).text()))
                        .toList());
    }

    /** SQLite has one writer at a time and keeps no queue, so it is left alone for as long as it was held. */
    private void write(List<Read> some, Principal sender, Map<Integer, Problem> problems) {
        turn.acquireUninterruptibly();
        try {
            long started = System.nanoTime();
            transaction.executeWithoutResult(status -> some.forEach(each -> {
                Observation observation = each.observation();
                if (!answers.recordObserved(observation.transcript(sender.scope()), observation.hash(), sender)) {
                    problems.put(
                            each.index(),
                            new Problem(
                                    Problem.Kind.CONFLICT,
                                    "The id \"" + observation.id()
                                            + "\" was already used for another answer. Send this one under a new id."));
                }
            }));
            if (!instances.isShared()) {
                LockSupport.parkNanos(Math.min(System.nanoTime() - started, 100_000_000));
            }
        } finally {
            turn.release();
        }
    }
}
