package dev.plumbline.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.plumbline.access.Caller;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import dev.plumbline.answer.steps.DocumentCheck;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Verdict;
import dev.plumbline.check.llm.LlmJudges;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.spending.DailyBudget;
import dev.plumbline.models.Priority;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.text.Question;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Scores another bot's answer, against its contexts or the documents. */
@Component
class ObservationJudge {
    /** An answer waits this long for a judge that is down. Then it is recorded as unchecked, since it may itself be the cause. */
    private static final Duration PATIENCE = Duration.ofDays(1);

    /** The transcript has all the passages that the judge read. */
    record Judged(Transcript transcript, AuditRecord audit) {}

    private final ClaimChecker checker;
    private final Map<String, String> prompts;
    private final DocumentCheck documents;
    private final AnswerRelevance relevance;
    private final Originals originals;
    private final AuditSettings limits;
    private final ObservationSettings settings;
    private final Rights rights;

    ObservationJudge(
            ClaimChecker checker,
            LlmJudges judges,
            Prompts prompts,
            DocumentCheck documents,
            AnswerRelevance relevance,
            Originals originals,
            AuditSettings limits,
            ObservationSettings settings,
            Rights rights) {
        this.rights = rights;
        this.checker = judges.forAudit().map(checker::with).orElse(checker);
        this.prompts = Map.of("judge", requireNonNull(prompts.versions().get("judge")));
        this.documents = documents;
        this.relevance = relevance;
        this.originals = originals;
        this.limits = limits;
        this.settings = settings;
    }

    @Bean(destroyMethod = "shutdownNow", defaultCandidate = false)
    static ExecutorService observationThreads(ObservationSettings settings) {
        return Executors.newFixedThreadPool(settings.threads(), Threads.daemons("observe"));
    }

    /** An outage is thrown, so that the answer waits in the outbox. */
    Judged judge(Transcript transcript, @Nullable Caller caller) {
        Transcript.Observed observed = requireNonNull(transcript.observed());
        Budget budget = Budget.inBackground(AuditJudge.TIMEOUT);
        if (!isDrawn(transcript.answer().id())) {
            return judged(
                    transcript,
                    caller,
                    null,
                    Scores.none("it was not drawn for the judge; see plumbline.observations.judge-share"),
                    budget);
        }
        CheckRequest request = new CheckRequest(
                transcript.answer().answer(),
                transcript.evidence(),
                transcript.answer().question());
        try {
            if (observed.documents() != null) {
                request = documents.withPassages(request, rights.resolve(observed.documents()), Priority.JUDGE);
            }
            Judgement judgement = checker.judge(request, budget);
            Check check = checker.summarize(judgement);
            return judged(
                    transcript.withEvidence(request.passages()),
                    caller,
                    check,
                    scores(check, judgement, request),
                    budget);
        } catch (Problem failure) {
            if (Thread.currentThread().isInterrupted()
                    || failure instanceof DailyBudget.Spent
                    || (failure.isOutage() && observed.received().plus(PATIENCE).isAfter(Instant.now()))) {
                throw failure;
            }
            LoggerFactory.getLogger(ObservationJudge.class)
                    .warn("An observation is audited as unchecked: {}", failure.detail());
            Judgement none = Judgement.of(
                    Draft.of(request.answer(), new Evidence(List.of())),
                    "none",
                    claim -> Verdict.unchecked(
                            failure.kind() == Problem.Kind.TOO_LARGE
                                    ? failure.detail()
                                    : failure.details().title(),
                            Verdict.By.CODE));
            return judged(
                    transcript,
                    caller,
                    checker.summarize(none),
                    new Scores(null, null, null, false, List.of("the text could not be checked")),
                    budget);
        }
    }

    /** By its id, so that every instance and every try decides alike. */
    private boolean isDrawn(String id) {
        return Long.parseLong(Hashes.ofParts(id).substring(0, 8), 16) < settings.judgeShare() * (1L << 32);
    }

    private Scores scores(Check check, Judgement judgement, CheckRequest request) {
        return check.claims().isEmpty()
                ? Scores.none("the text makes no claim")
                : Scores.of(
                        check,
                        request.passages().size(),
                        requireNonNullElseGet(
                                judgement.relevance(),
                                () -> relevance.score(
                                        StringUtils.right(requireNonNull(request.question()), Question.LONGEST),
                                        request.answer(),
                                        List.of(),
                                        Priority.JUDGE)),
                        limits);
    }

    private Judged judged(
            Transcript transcript, @Nullable Caller caller, @Nullable Check check, Scores scores, Budget budget) {
        Answer answer = transcript.answer();
        Transcript.Observed observed = requireNonNull(transcript.observed());
        return new Judged(
                transcript,
                new AuditRecord(
                        AuditRecord.SCHEMA_VERSION,
                        answer.id(),
                        transcript.time(),
                        answer.status(),
                        transcript.mode(),
                        caller,
                        answer.question(),
                        answer.question(),
                        transcript.queries(),
                        Answer.Citation.numbering(transcript.evidence(), originals),
                        answer.answer(),
                        check,
                        scores,
                        answer.answer(),
                        check,
                        List.of(),
                        scores,
                        check == null ? Map.of() : Map.of("judge", check.judge()),
                        answer.usage(),
                        budget.spent(),
                        false,
                        observed.bot(),
                        observed.version(),
                        observed.traceId(),
                        prompts,
                        null));
    }
}
