package dev.plumbline.audit;

import dev.plumbline.access.Caller;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.llm.ClaimJudges;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.check.local.SecondLook;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Outbox;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Scores a recorded answer: with the judge's LLM if there is one, else from the gate's verdicts and a second look at what was asked. */
@Component
class AuditJudge {
    /** Shorter than an outbox lease, so that no answer is judged twice at once. */
    private static final Duration TIMEOUT = Outbox.LEASE.minusMinutes(1);

    private final Originals originals;
    private final ClaimChecker checker;
    private final ClaimJudges judges;
    private final SecondLook secondLook;

    private final AuditSettings settings;

    AuditJudge(
            ClaimChecker checker,
            ClaimJudges judges,
            SecondLook secondLook,
            AuditSettings settings,
            Originals originals) {
        this.originals = originals;
        this.checker = judges.llmForAudit().map(checker::with).orElse(checker);
        this.judges = judges;
        this.secondLook = secondLook;

        this.settings = settings;
    }

    AuditRecord judge(Transcript transcript, @Nullable Caller caller) {
        Answer answer = transcript.answer();
        Budget budget = Budget.of(TIMEOUT);
        Check check = answer.check();
        Scores scores = Scores.ofDecline(answer.status());
        Double relevant = null;
        if (answer.status() == Status.ANSWERED) {
            if (check == null || judges.llmForAudit().isPresent()) {
                JudgedAnswer judgedAnswer = judgeOrMarkUnchecked(
                        new CheckRequest(answer.answer(), transcript.evidence(), answer.question()), budget);
                check = checker.summarize(judgedAnswer);
                relevant = judgedAnswer.answersQuestion();
            }
            relevant = relevant != null ? relevant : relevance(transcript, answer.answer());
            scores = Scores.of(check, transcript.evidence().size(), relevant, settings);
        }
        String draft = transcript.draft();
        Check draftCheck = transcript.mode() == Mode.OBSERVE ? check : transcript.draftCheck();
        Scores draftScores = null;
        if (draft != null && draftCheck != null) {
            boolean delivered = Markup.plain(draft).equals(Markup.plain(answer.answer()));
            draftScores = Scores.of(
                    draftCheck,
                    transcript.evidence().size(),
                    delivered && relevant != null ? relevant : relevance(transcript, draft),
                    settings);
        }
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
                transcript.queries().get(0),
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
                budget.spent());
    }

    /** An LLM that stays down gives a record that says so, not a missing record. */
    private JudgedAnswer judgeOrMarkUnchecked(CheckRequest request, Budget budget) {
        try {
            return checker.judge(request, Priority.JUDGE, budget);
        } catch (Problem failure) {
            LlmJudge llm = judges.llmForAudit()
                    .or(judges::llmForGate)
                    .filter(any -> !Thread.currentThread().isInterrupted())
                    .orElseThrow(() -> failure);
            LoggerFactory.getLogger(AuditJudge.class).warn("An answer is audited as unchecked: {}", failure.detail());
            return checker.with((claims, same, priority, left) -> JudgedAnswer.of(
                            request, claims, llm.name(), claim -> ClaimVerdict.unchecked(failure.detail())))
                    .judge(request, Priority.JUDGE, budget);
        }
    }

    private double relevance(Transcript transcript, String text) {
        List<Passage> cited = transcript.answer().citations().stream()
                .map(Answer.Citation::passage)
                .toList();
        return secondLook.score(
                transcript.queries().get(0), text, cited.isEmpty() ? transcript.evidence() : cited, Priority.JUDGE);
    }
}
