package dev.plumbline.audit;

import dev.plumbline.access.Caller;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.records.AnswerIndex;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Outbox;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The steps of the audit route. */
@Component("auditor")
public class Auditor {

    /** What the topic is told of an answer: its record, or with none, that it was deleted. */
    public record Notice(String id, @Nullable AuditRecord audit) {}

    /** The answer waits in the outbox for the next sweep, though nothing has failed. */
    private static final class Later extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final String DELETION = "deletion";

    private final AnswerIndex answerIndex;
    private final AuditSettings settings;
    private final ApplicationEventPublisher events;
    private final AnswerStore answers;
    private final AuditStore audits;
    private final Outbox outbox;
    private final AuditJudge judge;
    private final TransactionTemplate transaction;
    private final ObservationJudge observations;
    private final Labels labels;
    private final FailureLog failures = new FailureLog(Auditor.class, "Audit records wait in the outbox");

    Auditor(
            AnswerStore answers,
            AuditStore audits,
            Outbox outbox,
            AuditJudge judge,
            AuditSettings settings,
            ApplicationEventPublisher events,
            AnswerIndex answerIndex,
            TransactionTemplate transaction,
            ObservationJudge observations,
            Labels labels) {
        this.labels = labels;
        this.observations = observations;
        this.transaction = transaction;
        this.answerIndex = answerIndex;
        this.settings = settings;
        this.events = events;
        this.answers = answers;
        this.audits = audits;
        this.outbox = outbox;
        this.judge = judge;
    }

    /** The wire tap's threads. A full queue drops the tap, never delays the reply: the outbox still has the answer. */
    @Bean(destroyMethod = "shutdownNow", defaultCandidate = false)
    static ExecutorService judgeThreads(AuditSettings settings) {
        return new ThreadPoolExecutor(
                settings.threads(),
                settings.threads(),
                0,
                TimeUnit.SECONDS,
                new ArrayBlockingQueue<>(settings.queue()),
                Threads.daemons("judge"));
    }

    /** The scores are stored before they are sent, so a broker's outage never costs a second call to the judge. */
    public Notice judge(String id, Exchange exchange) {
        Optional<AuditRecord> record = audits.find(id)
                .or(() -> answers.transcript(id, Scope.EVERYTHING)
                        .flatMap(this::judgeAndSave)
                        .map(audit -> {
                            events.publishEvent(audit);
                            return audit;
                        }));
        exchange.setVariable(DELETION, record.isEmpty());
        return new Notice(id, record.map(this::publishable).orElse(null));
    }

    private Optional<AuditRecord> judgeAndSave(Transcript transcript) {
        Caller caller = answerIndex.callerOf(transcript.answer().id()).orElse(null);
        if (transcript.observed() == null) {
            return save(transcript, verdictOn(transcript, caller));
        }
        ObservationJudge.Judged judged = observations.judge(transcript, caller);
        return save(judged.transcript(), judged.audit());
    }

    private AuditRecord verdictOn(Transcript transcript, @Nullable Caller caller) {
        if (transcript.reusedFrom() != null && audits.isOwed(transcript.reusedFrom())) {
            throw new Later(); // it is to share the verdict on the first answer
        }
        return Optional.ofNullable(transcript.reusedFrom())
                .flatMap(audits::find)
                .filter(first -> first.isJudged()
                        && first.answer().equals(transcript.answer().answer()))
                .map(first -> first.reusedFor(transcript, caller))
                .orElseGet(() -> judge.judge(transcript, caller));
    }

    /** Empty if the answer was deleted meanwhile. */
    private Optional<AuditRecord> save(Transcript transcript, AuditRecord audit) {
        return Optional.ofNullable(transaction.execute(status -> {
            if (!audits.save(audit)) {
                if (audit.status() == Status.FAILED && answers.owner(audit.id()).isPresent()) {
                    throw new Later(); // a retry's answer has taken its place, which is no deletion
                }
                return null;
            }
            if (audit.withdrawn()) {
                answers.withdraw(transcript);
            }
            if (transcript.observed() != null) {
                answers.markJudged(transcript);
            }
            return audit;
        }));
    }

    /** The record of an answer, as the one who was shown that answer may see it. */
    public Optional<AuditRecord> recordOf(Transcript shown) {
        return audits.find(shown.answer().id())
                .filter(audit -> audit.time().equals(shown.time()))
                // The judge may have added passages since the answer was read, and those were not held to the reader's
                // scope.
                .filter(audit -> shown.observed() == null
                        || shown.answer().redacted()
                        || audit.evidence().size() == shown.evidence().size())
                .map(audit -> publishable(
                        shown.answer().redacted()
                                        || !audit.answer().equals(shown.answer().answer())
                                ? audit.scoresAlone()
                                : audit));
    }

    private AuditRecord publishable(AuditRecord audit) {
        AuditRecord named = audit.shown(labels.find(audit.id()).orElse(null), settings.callers());
        return settings.text() ? named : named.withoutText();
    }

    public void acknowledge(@Variable("answerId") String id, @Variable(DELETION) boolean deletion) {
        outbox.acknowledge(id, deletion);
        failures.clear();
    }

    public void postpone(@Variable("answerId") String id, Exception failure) {
        if (!(failure instanceof Later)) {
            report(failure);
        }
        outbox.release(id);
    }

    @Bean("auditHealthIndicator")
    HealthIndicator health() {
        return () -> failures.current()
                .filter(cause -> outbox.depth() > 0)
                .map(cause ->
                        Health.down().withDetail("waiting", outbox.depth()).withDetail("error", cause))
                .orElseGet(Health::up)
                .build();
    }

    /** Says once why the records wait. */
    public void report(Exception failure) {
        failures.report(Problem.rootMessage(failure));
    }
}
