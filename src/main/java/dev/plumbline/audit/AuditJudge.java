package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Outbox;
import dev.plumbline.text.Markup;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Scores a recorded answer: with the judge's LLM if there is one, else from the gate's own verdicts. */
@Component
class AuditJudge {
    /** Shorter than an outbox lease, so that no answer is judged twice at once. */
    private static final Duration TIMEOUT = Outbox.LEASE.minusMinutes(1);

    private final ClaimChecker checker;
    private final LlmJudge llmJudge;
    private final AnswerRelevance relevance;
    private final Llm llm;
    private final AuditSettings settings;

    AuditJudge(ClaimChecker checker, LlmJudge llmJudge, AnswerRelevance relevance, Llm llm, AuditSettings settings) {
        this.checker = checker;
        this.llmJudge = llmJudge;
        this.relevance = relevance;
        this.llm = llm;
        this.settings = settings;
    }

    AuditRecord judge(Transcript transcript) {
        Answer answer = transcript.answer();
        Budget budget = Budget.of(TIMEOUT);
        Check check = answer.check();
        Scores scores = Scores.ofDecline(answer.status());
        Double relevant = transcript.relevance();
        if (answer.status() == Status.ANSWERED) {
            if (check == null || llm.has(Role.JUDGE)) {
                JudgedAnswer judgedAnswer =
                        examine(new CheckRequest(answer.answer(), transcript.evidence(), answer.question()), budget);
                check = checker.summarize(judgedAnswer);
                relevant = judgedAnswer.answersQuestion() != null ? judgedAnswer.answersQuestion() : relevant;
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
                answer.question(),
                transcript.queries(),
                Answer.Citation.numbering(transcript.evidence()),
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
    private JudgedAnswer examine(CheckRequest request, Budget budget) {
        Role role = llm.has(Role.JUDGE) ? Role.JUDGE : Role.CHECKER;
        try {
            return role == Role.JUDGE
                    ? llmJudge.examine(request, role, budget)
                    : checker.examine(request, Priority.JUDGE, budget);
        } catch (Problem failure) {
            if (Thread.currentThread().isInterrupted() || !llm.has(role)) {
                throw failure;
            }
            LoggerFactory.getLogger(AuditJudge.class).warn("An answer is audited as unchecked: {}", failure.detail());
            return llmJudge.failed(request, role, failure.detail());
        }
    }

    private double relevance(Transcript transcript, String text) {
        return relevance.score(
                requireNonNullElse(transcript.answer().question(), ""),
                text,
                transcript.evidence().stream().limit(1).toList(),
                Priority.JUDGE);
    }
}
