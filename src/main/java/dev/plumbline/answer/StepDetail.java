package dev.plumbline.answer;

import dev.plumbline.check.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each step reports of itself. A record's components are the fields of "detail" in the trace, less the null ones. */
public sealed interface StepDetail {

    record Admitted(
            Mode mode,
            int maxRewrites,
            @Nullable String note,
            @Nullable String degraded) implements StepDetail {}

    record Recalled(int turns) implements StepDetail {}

    /** Whether a verified answer is for this question. */
    record LookedUp(boolean found, @Nullable String by) implements StepDetail {}

    record Reused(String note) implements StepDetail {}

    record Planned(List<String> parts) implements StepDetail {}

    record TopicChecked(
            boolean onTopic, String by, @Nullable String note) implements StepDetail {}

    /**
     * One search.
     *
     * @param turns how many earlier questions were searched for with the query
     * @param document true when the query is the path of a document that was read */
    record Retrieved(
            String query,
            int found,
            @Nullable Integer turns,
            @Nullable Boolean document) implements StepDetail {}

    /** With no grader and no count, there was nothing to grade. */
    record Graded(
            @Nullable String by,
            @Nullable Integer passed,
            @Nullable String note,
            List<Mark> passages) implements StepDetail {}

    record Mark(
            String source,
            String title,
            double similarity,
            @Nullable Double relevance,

            boolean passed) {}

    record Rewritten(String query, String by, @Nullable String note) implements StepDetail {}

    record Generated(
            String by,
            @Nullable Boolean declined,
            @Nullable Integer words,
            @Nullable String note) implements StepDetail {}

    /** A query on a table, and how many rows it used. */
    record Queried(
            String source,
            String sql,
            @Nullable Integer rows,
            @Nullable String error) implements StepDetail {}

    /**
     * What the screen made of a draft.
     *
     * @param note why the draft waits for the judge, if it does */
    record Checked(
            String by, int claims, int cleared, @Nullable String note) implements StepDetail {}

    record Judged(
            String by,
            Check.Verdict verdict,
            int claims,
            int failed,
            @Nullable String note) implements StepDetail {}

    record Repaired(
            int faults,
            @Nullable Boolean declined,
            @Nullable String note) implements StepDetail {}

    record Gated(
            String decision,
            @Nullable Integer removed,
            @Nullable Double relevance,
            @Nullable List<String> disagreeing,
            @Nullable String note)
            implements StepDetail {}

    record Delivered(boolean checked) implements StepDetail {}

    record Reopened(String note) implements StepDetail {}

    record Declined(List<String> queries) implements StepDetail {}

    record WebSearched(
            String query, @Nullable Integer found, @Nullable String error) implements StepDetail {}
}
