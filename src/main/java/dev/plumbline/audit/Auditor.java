package dev.plumbline.audit;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Variable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** The steps of the audit route. */
@Component("auditor")
public class Auditor {
    private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);

    private final AnswerStore answers;
    private final Outbox outbox;
    private final Judge judge;
    private volatile String lastFailure = "";

    Auditor(AnswerStore answers, Outbox outbox, Judge judge) {
        this.answers = answers;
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
    public AuditRecord judge(String id) {
        return answers.audit(id).orElseGet(() -> {
            AuditRecord audit = judge.judge(answers.transcript(id).orElseThrow());
            answers.saveAudit(audit);
            return audit;
        });
    }

    public void acknowledge(@Variable("answerId") String id) {
        outbox.acknowledge(id);
        lastFailure = "";
    }

    public void postpone(@Variable("answerId") String id, Exception failure) {
        String cause = Problem.rootMessage(failure);
        if (!cause.equals(lastFailure)) {
            LOG.warn("Audit records wait in the outbox: {}", cause);
            lastFailure = cause;
        }
        outbox.release(id);
    }
}
