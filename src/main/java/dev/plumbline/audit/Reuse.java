package dev.plumbline.audit;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.StepEnded;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.documents.ScopeStamps;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.LocalModels;
import dev.plumbline.records.AnswerStore;
import java.time.Instant;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Gives a checked answer again when the same question is asked in the same scope, and no document within that has changed. */
@Component("reuse")
public class Reuse {
    private static final String KEY = "reuseKey";
    private static final int MOST_ANSWERS = 10_000;

    /** A later answer under the same id is another one. */
    private record Recorded(String id, Instant by) {}

    private final AnswerStore answers;
    private final AuditStore audits;
    private final Labels labels;
    private final ScopeStamps stamps;
    private final Originals originals;
    private final LocalModels models;
    private final ApplicationEventPublisher events;
    private final boolean isOn;

    /** It holds hashes and ids, and no text, so an answer that is deleted is gone from here too. */
    private final Cache<String, Recorded> byKey;

    Reuse(
            AnswerStore answers,
            AuditStore audits,
            Labels labels,
            ScopeStamps stamps,
            Originals originals,
            LocalModels models,
            ApplicationEventPublisher events,
            AnswerSettings settings) {
        this.answers = answers;
        this.audits = audits;
        this.labels = labels;
        this.stamps = stamps;
        this.originals = originals;
        this.models = models;
        this.events = events;
        this.isOn = !settings.reuse().isZero();
        this.byKey = Caffeine.newBuilder()
                .maximumSize(MOST_ANSWERS)
                .expireAfterWrite(settings.reuse())
                .build();
    }

    /** Returns the inquiry as it is, unless an earlier answer still holds. */
    public Inquiry lookUp(Inquiry inquiry, Exchange exchange) {
        Optional<String> key = keyOf(inquiry);
        key.ifPresent(known -> exchange.setVariable(KEY, known));
        return key.map(byKey::getIfPresent)
                .flatMap(known -> answers.transcript(known.id(), inquiry.scope())
                        .filter(earlier -> !earlier.time().isAfter(known.by()) && stillHolds(earlier)))
                .map(earlier -> {
                    StepDetail detail = new StepDetail.Reused("no document has changed since");
                    Inquiry reused = inquiry.now(new Stage.Reused(earlier))
                            .tracing(Answer.TraceStep.of("reuse", 0, detail, null), Budget.Spent.NOTHING);
                    new StepEnded(reused, detail).announce(events);
                    return reused;
                })
                .orElse(inquiry);
    }

    /** Call it once the answer is recorded. If a document changed meanwhile, it is not known which version was read. */
    public void remember(Answer answer, @Variable("inquiry") Inquiry inquiry, @Variable(KEY) @Nullable String key) {
        if (key != null
                && inquiry.stage() instanceof Stage.Settled
                && keyOf(inquiry).equals(Optional.of(key))) {
            byKey.put(key, new Recorded(answer.id(), Instant.now()));
        }
    }

    /** Empty for a question whose answer depends on more than its words and the documents. */
    private Optional<String> keyOf(Inquiry inquiry) {
        return isOn && inquiry.isGated() && inquiry.question().earlier().isEmpty()
                ? stamps.of(inquiry.scope())
                        .map(stamp -> Hashes.ofParts(
                                inquiry.question().text(),
                                Json.write(inquiry.scope().withoutIdentities()),
                                stamp,
                                String.valueOf(inquiry.terms().maxRewrites()),
                                models.loaded().toString()))
                : Optional.empty();
    }

    /** True for a whole answer from the documents, with which neither the judge nor a person has found fault. */
    private boolean stillHolds(Transcript earlier) {
        Answer answer = earlier.answer();
        return answer.status() == Status.ANSWERED
                && !answer.withdrawn()
                && !answer.redacted()
                && !answer.fromWeb()
                && answer.removed().isEmpty()
                && answer.citations().stream().noneMatch(each -> each.outdated() || originals.isOutdated(each.source()))
                && audits.find(answer.id()).map(AuditRecord::isJudged).orElse(true)
                && !labels.findsFaultWith(requireNonNull(answer.question()), earlier.time());
    }
}
