package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.access.Caller;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Transcript;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Ignored;
import dev.plumbline.check.Quote;
import dev.plumbline.llm.Budget;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What goes to the audit topic for one answer. In both checks, {@code n} names an entry of {@code evidence}. */
public record AuditRecord(
        int schemaVersion,
        String id,
        Instant time,
        Status status,
        Mode mode,
        @Nullable Caller caller,
        @Nullable String question,
        @Nullable String resolvedQuestion,
        List<String> queries,
        List<Answer.Citation> evidence,
        @Nullable String draft,
        @Nullable Check draftCheck,
        @Nullable Scores draftScores,
        String answer,
        @Nullable Check check,
        List<CheckedClaim> removed,
        Scores scores,
        Map<String, String> models,
        Answer.Usage usage,
        Budget.Spent judgeUsage,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean withdrawn,
        String bot,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String version,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String traceId,
        Map<String, String> prompts,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Feedback feedback) {

    public AuditRecord {
        bot = requireNonNullElse(bot, Transcript.OWN_BOT); // an older record has neither
        prompts = requireNonNullElse(prompts, Map.of());
    }

    static final int SCHEMA_VERSION = 1;

    /** The question with its subject put in, where that is known. */
    String subject() {
        return requireNonNullElse(resolvedQuestion, queries.get(0));
    }

    /** False if the judge was out of reach. */
    boolean isJudged() {
        return check != null && check.gap().isEmpty();
    }

    /** The same verdicts, for an answer that repeats this one. */
    AuditRecord reusedFor(Transcript repeat, @Nullable Caller asker) {
        return withOccasion(
                repeat.answer().id(), repeat.time(), asker, repeat.answer().usage(), Budget.Spent.NOTHING, null);
    }

    /** As it is shown: with what people have said of it, and with no caller unless callers are named. */
    AuditRecord shown(@Nullable Feedback said, boolean namesCaller) {
        return withOccasion(id, time, namesCaller ? caller : null, usage, judgeUsage, said);
    }

    private AuditRecord withOccasion(
            String id,
            Instant time,
            @Nullable Caller caller,
            Answer.Usage usage,
            Budget.Spent judgeUsage,
            @Nullable Feedback feedback) {
        return new AuditRecord(
                schemaVersion,
                id,
                time,
                status,
                mode,
                caller,
                question,
                resolvedQuestion,
                queries,
                evidence,
                draft,
                draftCheck,
                draftScores,
                answer,
                check,
                removed,
                scores,
                models,
                usage,
                judgeUsage,
                withdrawn,
                bot,
                version,
                traceId,
                prompts,
                feedback);
    }

    /** For a reader who may not see all of the answer's documents. */
    AuditRecord scoresAlone() {
        return new AuditRecord(
                schemaVersion,
                id,
                time,
                status,
                mode,
                caller,
                question,
                null,
                List.of(),
                List.of(),
                null,
                null,
                null,
                "",
                null,
                List.of(),
                bare(scores, check),
                models,
                usage,
                judgeUsage,
                withdrawn,
                bot,
                version,
                traceId,
                prompts,
                feedback);
    }

    /** With scores, verdicts, offsets and the paths of sources, but nothing that anyone asked or wrote. */
    AuditRecord withoutText() {
        return new AuditRecord(
                schemaVersion,
                id,
                time,
                status,
                mode,
                caller,
                null,
                null,
                List.of(),
                evidence.stream()
                        .map(each -> new Answer.Citation(
                                each.n(), each.source(), "", each.page(), "", each.url(), each.outdated()))
                        .toList(),
                null,
                bare(draftCheck),
                draftScores == null ? null : bare(draftScores, draftCheck),
                "",
                bare(check),
                bare(removed),
                bare(scores, check),
                models,
                usage,
                judgeUsage,
                withdrawn,
                bot,
                version,
                traceId,
                prompts,
                feedback == null ? null : feedback.withoutComment());
    }

    private static @Nullable Check bare(@Nullable Check check) {
        return check == null
                ? null
                : new Check(
                        check.verdict(),
                        check.faithfulness(),
                        check.risk(),
                        check.judge(),
                        bare(check.claims()),
                        check.ignored().stream()
                                .map(each -> new Ignored("", each.start(), each.end()))
                                .toList());
    }

    private static List<CheckedClaim> bare(List<CheckedClaim> claims) {
        return claims.stream()
                .map(claim -> new CheckedClaim(
                        "",
                        claim.start(),
                        claim.end(),
                        claim.support(),
                        "",
                        claim.evidence().stream()
                                .map(each -> new Quote(each.n(), ""))
                                .toList(),
                        claim.risk(),
                        claim.by()))
                .toList();
    }

    /** Without the reasons that describe the check's claims, which quote them. */
    private static Scores bare(Scores scores, @Nullable Check check) {
        Set<String> quoting = Stream.ofNullable(check)
                .flatMap(each -> each.claims().stream())
                .map(CheckedClaim::describe)
                .collect(toSet());
        return new Scores(
                scores.faithfulness(),
                scores.hallucination(),
                scores.answerRelevance(),
                scores.passed(),
                scores.reasons().stream()
                        .filter(reason -> !quoting.contains(reason))
                        .toList());
    }
}
