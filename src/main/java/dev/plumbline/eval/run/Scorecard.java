package dev.plumbline.eval.run;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Answer;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Judgement;
import dev.plumbline.eval.Attempt;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.Metric;
import dev.plumbline.eval.MetricPlan;
import dev.plumbline.eval.Score;
import dev.plumbline.eval.ScoredRow;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Scores one attempt on every metric that applies to it. A metric that fails spoils no other. */
final class Scorecard {
    private final Example example;
    private final Attempt attempt;
    private final MetricPlan plan;
    private final EvalJudge judge;
    private final LocalScores local;
    private final LlmScores byLlm;
    private final Budget budget = Budget.of(RateLimitRetry.ROW_TIMEOUT);
    private final Map<String, Score> scores = new HashMap<>();
    private List<CheckedClaim> claims = List.of();

    Scorecard(Example example, Attempt attempt, MetricPlan plan, EvalJudge judge, LocalScores local, LlmScores byLlm) {
        this.example = example;
        this.attempt = attempt;
        this.plan = plan;
        this.judge = judge;
        this.local = local;
        this.byLlm = byLlm;
    }

    ScoredRow fill() {
        scoreOutcome();
        List<Passage> passages = attempt.passages();
        if (passages != null && !example.isUnanswerable()) {
            scoreSearch(passages);
        }
        if (attempt.isDelivered()) {
            scoreAnswer();
        }
        Map<String, Score> ordered = new LinkedHashMap<>();
        plan.metrics().stream().filter(scores::containsKey).forEach(metric -> ordered.put(metric, scores.get(metric)));
        return ScoredRow.of(example, attempt, ordered, claims, budget.spent());
    }

    private void scoreOutcome() {
        boolean delivered = attempt.isDelivered();
        String outcome = delivered
                ? "it was answered"
                : "it was declined as " + attempt.status().label();
        if (example.isUnanswerable()) {
            put(Metric.RIGHT_ABSTENTIONS, Score.of(!delivered, outcome));
            if (delivered) {
                put(Metric.WRONG_ANSWERS, Score.of(true, "the question has no answer"));
            }
        } else if (example.answerable() != null) {
            put(Metric.OVER_REFUSALS, Score.of(!delivered, outcome));
            if (delivered) {
                measure(this::scoreCorrectness, Metric.CORRECTNESS, Metric.WRONG_ANSWERS);
            } else if (example.reference() != null || !example.mustContain().isEmpty()) {
                put(Metric.CORRECTNESS, Score.of(false, outcome));
            }
        }
        if (delivered) {
            scoreForbidden();
        }
    }

    /** An answer that holds a forbidden spelling is wrong, whatever else it holds. */
    private void scoreForbidden() {
        example.forbiddenIn(attempt.answer())
                .ifPresentOrElse(
                        spelling -> {
                            String reason = "it holds \"" + spelling + "\", which a right answer must not";
                            put(Metric.WRONG_ANSWERS, Score.of(true, reason));
                            if (!example.isUnanswerable()) {
                                put(Metric.CORRECTNESS, Score.of(false, reason));
                            }
                        },
                        () -> {
                            if (!example.mustNotContain().isEmpty()) {
                                scores.putIfAbsent(
                                        Metric.WRONG_ANSWERS.label(), Score.of(false, "it holds nothing forbidden"));
                            }
                        });
    }

    private void scoreCorrectness() {
        Optional<Score> correctness = judge.byLlm() && example.mustContain().isEmpty() && example.reference() != null
                ? Optional.of(byLlm.correctness(example, attempt.answer(), budget))
                : local.expectedIn(example, List.of(Passage.of(Markup.withoutCitations(attempt.answer()))));
        correctness.ifPresent(score -> {
            put(Metric.CORRECTNESS, score);
            put(Metric.WRONG_ANSWERS, score.value() == null ? score : Score.of(score.value() < 0.5, score.reason()));
        });
    }

    private void scoreSearch(List<Passage> passages) {
        String question = example.question();
        String reference = example.reference();
        Ranking.scores(example, passages).ifPresent(ranks -> ranks.forEach(this::put));
        measure(
                () -> local.expectedIn(example, passages).ifPresent(score -> put(Metric.ANSWER_IN_PASSAGES, score)),
                Metric.ANSWER_IN_PASSAGES);
        if (question != null && judge.byLlm()) {
            measure(
                    () -> byLlm.passages(example, passages, budget).forEach(this::put),
                    reference == null
                            ? new Metric[] {Metric.RETRIEVAL_RELEVANCE}
                            : new Metric[] {Metric.RETRIEVAL_RELEVANCE, Metric.CONTEXT_PRECISION});
        } else if (question != null) {
            measure(
                    Metric.RETRIEVAL_RELEVANCE,
                    () -> passages.isEmpty()
                            ? Score.of(false, "nothing was found")
                            : local.retrievalRelevance(question, passages));
        }
        if (reference != null && judge.byLlm()) {
            measure(
                    () -> {
                        Check check =
                                judge.summarize(judge.judge(new CheckRequest(reference, passages, question), budget));
                        if (!check.claims().isEmpty()) {
                            put(Metric.CONTEXT_RECALL, LocalScores.supported(check, "the reference's"));
                        }
                    },
                    Metric.CONTEXT_RECALL);
        }
    }

    private void scoreAnswer() {
        String question = example.question();
        String reference = example.reference();
        if (attempt.passages() != null && question != null && judge.byLlm()) {
            measure(this::scoreClaims, Metric.FAITHFULNESS, Metric.GROUNDEDNESS, Metric.ANSWER_RELEVANCE);
        } else if (attempt.passages() != null) {
            measure(this::scoreClaims, Metric.FAITHFULNESS, Metric.GROUNDEDNESS);
        }
        if (question != null && !scores.containsKey(Metric.ANSWER_RELEVANCE.label())) {
            measure(Metric.ANSWER_RELEVANCE, () -> local.answerRelevance(question, attempt));
        }
        if (reference != null) {
            measure(Metric.SEMANTIC_SIMILARITY, () -> local.similarity(attempt.answer(), reference));
        }
        if (judge.byLlm()) {
            if (question != null) {
                measure(Metric.ANSWER_RELEVANCY, () -> byLlm.relevancy(question, attempt.answer(), budget));
            }
            plan.rubrics()
                    .forEach((name, rubric) -> measure(
                            () -> scores.put(name, byLlm.rubric(rubric, example, attempt, budget)), List.of(name)));
        }
    }

    private void scoreClaims() {
        Answer recorded = attempt.recorded();
        Check check = recorded == null || judge.byLlm() ? null : recorded.check();
        if (check == null) {
            Judgement judgement = judge.judge(
                    new CheckRequest(attempt.answer(), requireNonNull(attempt.passages()), example.question()), budget);
            check = judge.summarize(judgement);
            Double answers = judgement.relevance();
            if (answers != null && example.question() != null) {
                put(
                        Metric.ANSWER_RELEVANCE,
                        new Score(
                                answers,
                                "the judge finds that it "
                                        + (answers == 0
                                                ? "does not answer"
                                                : answers < 1 ? "partly answers" : "answers")
                                        + " the question"));
            }
        }
        claims = check.claims();
        if (!claims.isEmpty()) {
            Score share = LocalScores.supported(check, "the answer's");
            put(Metric.FAITHFULNESS, share);
            put(Metric.GROUNDEDNESS, share.value() == null ? share : Score.of(share.value() == 1, share.reason()));
        }
    }

    private void put(Metric metric, Score score) {
        scores.put(metric.label(), score);
    }

    private void measure(Metric metric, Supplier<Score> work) {
        measure(() -> put(metric, work.get()), metric);
    }

    private void measure(Runnable work, Metric... metrics) {
        measure(work, Arrays.stream(metrics).map(Metric::label).toList());
    }

    /** Does the work if the plan wants any of the metrics that it gives. */
    private void measure(Runnable work, List<String> metrics) {
        try {
            if (!Collections.disjoint(metrics, plan.metrics())) {
                work.run();
            }
        } catch (RuntimeException failure) {
            Score error = new Score(null, Problem.of(failure).detail());
            metrics.forEach(metric -> scores.put(metric, error));
        }
    }
}
