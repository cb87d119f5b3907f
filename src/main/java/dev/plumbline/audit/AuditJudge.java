package dev.plumbline.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Caller;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.check.llm.LlmJudges;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.models.Priority;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Outbox;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import dev.plumbline.text.Turn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Scores a recorded answer. The judge's LLM reads it now, unless it did so at the gate; with no LLM the gate's verdicts stand. */
@Component
class AuditJudge {
    /** Shorter than an outbox lease, so that no answer is judged twice at once. */
    static final Duration TIMEOUT = Outbox.LEASE.minusMinutes(1);

    private final Originals originals;
    private final ClaimChecker checker;
    private final Optional<String> llm;
    private final AnswerRelevance relevance;
    private final Conversations conversations;
    private final AuditSettings settings;
    private final Prompts prompts;

    AuditJudge(
            ClaimChecker checker,
            LlmJudges judges,
            AnswerRelevance relevance,
            Conversations conversations,
            AuditSettings settings,
            Originals originals,
            Prompts prompts) {
        this.prompts = prompts;
        this.originals = originals;
        this.checker = judges.forAudit().map(checker::with).orElse(checker);
        this.llm = judges.forAudit().map(LlmJudge::name);
        this.relevance = relevance;
        this.conversations = conversations;
        this.settings = settings;
    }

    AuditRecord judge(Transcript transcript, @Nullable Caller caller) {
        Answer answer = transcript.answer();
        Budget budget = Budget.of(TIMEOUT);
        Question question = question(transcript);
        Optional<Judgement> late =
                isOwed(transcript) ? Optional.of(judgeNow(question, transcript, budget)) : Optional.empty();
        Check check = late.map(checker::summarize).orElse(answer.check());
        Double said = late.map(Judgement::relevance).orElse(transcript.relevance());
        double relevant = check == null ? 0 : said != null ? said : relevance(question, transcript, answer.answer());
        Scores scores = check == null
                ? (answer.verified() == null
                        ? Scores.ofDecline(answer.status())
                        : Scores.none("an owner has verified this answer"))
                : Scores.of(check, transcript.evidence().size(), relevant, settings);

        String draft = transcript.draft();
        boolean isDelivered = draft != null
                && answer.removed().isEmpty()
                && Markup.plain(answer.answer()).startsWith(Markup.plain(draft));
        Check draftCheck = transcript.mode() == Mode.OBSERVE
                ? check
                : late.filter(any -> isDelivered)
                        .flatMap(judgement -> ofDraft(judgement, requireNonNull(draft)))
                        .orElse(transcript.draftCheck());
        Scores draftScores = draft == null || draftCheck == null
                ? null
                : Scores.of(
                        draftCheck,
                        transcript.evidence().size(),
                        isDelivered ? relevant : relevance(question, transcript, draft),
                        settings);
        Map<String, String> models = new TreeMap<>(transcript.models());
        if (check != null) {
            models.put("judge", check.judge());
        }
        return new AuditRecord(
                AuditRecord.SCHEMA_VERSION,
                answer.id(),
                transcript.time(),
                answer.status(),
                transcript.mode(),
                caller,
                answer.question(),
                requireNonNullElse(
                        transcript.resolvedQuestion(), transcript.queries().get(0)),
                transcript.queries(),
                Answer.Citation.numbering(transcript.evidence(), originals),
                draft,
                draftCheck,
                draftScores,
                answer.answer(),
                check,
                answer.removed(),
                scores,
                models,
                answer.usage(),
                budget.spent(),
                answer.withdrawn() || late.filter(this::fails).isPresent(),
                Transcript.OWN_BOT,
                null,
                null,
                withJudge(transcript.prompts()),
                null);
    }

    /** The judge's prompt may have changed since the answer was given. */
    private Map<String, String> withJudge(Map<String, String> used) {
        Map<String, String> all = new TreeMap<>(used);
        all.put("judge", requireNonNull(prompts.versions().get("judge")));
        return all;
    }

    /** A verdict is never bought twice. */
    private boolean isOwed(Transcript transcript) {
        Check check = transcript.answer().check();
        return check == null
                ? transcript.answer().status() == Status.ANSWERED
                        && transcript.answer().verified() == null
                : llm.filter(name -> !name.equals(check.judge())).isPresent();
    }

    private Question question(Transcript transcript) {
        Stream<String> stored = conversations.before(transcript.answer().id(), Scope.EVERYTHING).stream()
                .map(Turn::question);
        return new Question(
                requireNonNullElse(transcript.answer().question(), ""),
                Stream.concat(transcript.earlierQuestions().stream(), stored)
                        .map(earlier -> new Turn(earlier, ""))
                        .toList());
    }

    /** An LLM that stays down gives a record that says so, not a missing record. */
    private Judgement judgeNow(Question question, Transcript transcript, Budget budget) {
        Answer answer = transcript.answer();
        Evidence evidence = new Evidence(transcript.evidence());
        Draft draft = answer.check() == null
                ? Draft.of(answer.answer(), evidence)
                : Draft.delivered(answer.answer(), answer.check(), evidence);
        try {
            return checker.judge(question, draft, Priority.JUDGE, budget)
                    .revised((claim, verdict) -> verdict.rivals().stream()
                                    .allMatch(rival ->
                                            rival.n() <= answer.citations().size())
                            ? verdict
                            : Verdict.certain(
                                    Support.CONTRADICTED,
                                    "another document disagrees, and the answer does not say so",
                                    verdict.rivals(),
                                    verdict.by()));
        } catch (Problem failure) {
            if (!checker.hasLlmJudge() || Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            LoggerFactory.getLogger(AuditJudge.class).warn("An answer is audited as unchecked: {}", failure.detail());
            return Judgement.of(
                    draft,
                    llm.orElse("llm"),
                    claim -> Verdict.unchecked("the judge could not be asked", Verdict.By.LLM));
        }
    }

    /** The verdicts on an answer are those on its draft too, where that was delivered whole. */
    private Optional<Check> ofDraft(Judgement judgement, String text) {
        Draft draft = Draft.of(text, judgement.draft().evidence());
        return draft.claims().size() != judgement.verdicts().size() || judgement.isInDoubt()
                ? Optional.empty()
                : Optional.of(checker.summarize(
                        new Judgement(draft, judgement.verdicts(), judgement.judge(), judgement.relevance())));
    }

    private boolean fails(Judgement judgement) {
        return judgement.count(Support::isFailure) > 0
                || requireNonNullElse(judgement.relevance(), 1.0) < settings.minRelevance();
    }

    private double relevance(Question question, Transcript transcript, String text) {
        List<Passage> cited = transcript.answer().citations().stream()
                .map(Answer.Citation::passage)
                .toList();
        return Stream.concat(Stream.of(question.after(1)), transcript.queries().stream())
                .distinct()
                .mapToDouble(asked ->
                        relevance.score(asked, text, cited.isEmpty() ? transcript.evidence() : cited, Priority.JUDGE))
                .max()
                .orElseThrow();
    }
}
