package dev.plumbline.answer;

import dev.plumbline.check.Check;
import dev.plumbline.text.english.questions.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each step reports of itself. A record's components are the fields of "detail" in the trace, less the null ones. */
public sealed interface StepDetail {

    record Admitted(
            Mode mode,
            int maxRewrites,
            @Nullable String note,
            @Nullable String degraded) implements StepDetail {}

    record Resolved(int turns, boolean followUp, @Nullable String query) implements StepDetail {}

    record Planned(Plan.Kind kind, List<String> parts) implements StepDetail {}

    record Doubted(double confidence, double minConfidence) implements StepDetail {}

    record TopicChecked(
            boolean onTopic, String by, @Nullable String note) implements StepDetail {}

    record Retrieved(String query, int found) implements StepDetail {}

    /** With no grader and no count, the question was declined or respelt before grading. */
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
            @Nullable Double grade,
            boolean passed) {}

    record Rewritten(String query, String by, @Nullable String note) implements StepDetail {}

    record Generated(
            String by,
            @Nullable Boolean declined,
            @Nullable Integer words,
            @Nullable String note) implements StepDetail {}

    record Checked(String by, Check.Verdict verdict, int claims, int failed) implements StepDetail {}

    record Repaired(
            int faults,
            @Nullable Boolean declined,
            @Nullable String note) implements StepDetail {}

    record Gated(
            String decision,
            @Nullable Integer removed,
            @Nullable Double relevance,
            @Nullable String note) implements StepDetail {}

    record Delivered(boolean checked) implements StepDetail {}

    record Disagreed(List<String> sources) implements StepDetail {}

    record Reopened(String note) implements StepDetail {}

    record Declined(List<String> queries) implements StepDetail {}

    record WebSearched(
            String query, @Nullable Integer found, @Nullable String error) implements StepDetail {}
}
