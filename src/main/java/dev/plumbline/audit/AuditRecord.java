package dev.plumbline.audit;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.Status;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.llm.Budget;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What goes to the audit topic for one answer. In both checks, {@code n} names an entry of {@code evidence}. */
public record AuditRecord(
        int schemaVersion,
        String id,
        Instant time,
        Status status,
        Mode mode,
        @Nullable String question,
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
        Budget.Spent judgeUsage) {

    static final int SCHEMA_VERSION = 1;
}
