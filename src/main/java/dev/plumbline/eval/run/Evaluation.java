package dev.plumbline.eval.run;

import dev.plumbline.answer.Answer;
import dev.plumbline.base.Problem;
import dev.plumbline.eval.Attempt;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.MetricPlan;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.ScoredRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Runs a data set: asks each question, or takes the answer in the file, and scores it. */
@Component
public class Evaluation {
    private final Asker asker;
    private final EvalJudge judge;
    private final LocalScores local;
    private final LlmScores byLlm;
    private final RunSettings runSettings;

    Evaluation(Asker asker, EvalJudge judge, LocalScores local, LlmScores byLlm, RunSettings runSettings) {
        this.asker = asker;
        this.judge = judge;
        this.local = local;
        this.byLlm = byLlm;
        this.runSettings = runSettings;
    }

    /** A running server, which is asked in place of this process's routes. */
    public interface Live {
        String address();

        Answer ask(Example example, List<String> groups);
    }

    /** Asks as a caller in the groups would. Keeps its journal in the {@code work} folder until a run ends without an error. */
    public Report run(
            String name,
            List<Example> examples,
            List<String> groups,
            @Nullable Live live,
            MetricPlan plan,
            Path work,
            int atOnce,
            Consumer<String> log) {
        Map<String, Object> settings = runSettings.describe();
        if (!groups.isEmpty()) {
            settings.put("groups", groups);
        }
        if (live != null) {
            settings.put("server", live.address());
        }
        Function<Example, Attempt> ask =
                example -> live == null ? asker.ask(example, groups) : Attempt.of(live.ask(example, groups));
        plan.rubrics().forEach((rubric, text) -> settings.put("rubric." + rubric, text));
        Journal<ScoredRow> journal =
                new Journal<>(work.resolve("eval.journal"), List.of(settings, plan), ScoredRow.class);
        Report report = Report.of(
                name,
                settings,
                plan,
                journal.run(examples, atOnce, example -> score(example, ask, plan), row -> row.error() == null, log));
        if (report.errors() == 0) {
            journal.discard();
        }
        return report;
    }

    private ScoredRow score(Example example, Function<Example, Attempt> ask, MetricPlan plan) {
        try {
            String held = example.answer();
            Attempt attempt = held == null
                    ? RateLimitRetry.with(() -> ask.apply(example))
                    : Attempt.heldBy(example, held, local::isAside);
            return new Scorecard(example, attempt, plan, judge, local, byLlm).fill();
        } catch (RuntimeException failure) {
            return ScoredRow.failed(example, Problem.of(failure).detail());
        }
    }
}
