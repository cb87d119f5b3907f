package dev.plumbline.eval;

import java.util.Arrays;
import java.util.Locale;

/** The built-in metrics. Each is from 0 to 1; docs/evaluation.md defines them. */
public enum Metric {
    CORRECTNESS("an answerable question with a reference or must_contain"),
    GROUNDEDNESS("a delivered answer with its contexts"),
    ANSWER_RELEVANCE("a question with a delivered answer"),
    RETRIEVAL_RELEVANCE("an answerable question with contexts"),
    FAITHFULNESS("a delivered answer with its contexts"),
    ANSWER_RELEVANCY("an LLM, and a question with a delivered answer"),
    CONTEXT_PRECISION("an LLM, contexts and a reference"),
    CONTEXT_RECALL("an LLM, contexts and a reference"),
    SEMANTIC_SIMILARITY("a delivered answer with a reference"),
    ANSWER_IN_PASSAGES("contexts, and a reference or must_contain"),
    HIT_RATE("contexts, and sources or reference_contexts"),
    MRR("contexts, and sources or reference_contexts"),
    NDCG("contexts, and sources or reference_contexts"),
    RIGHT_ABSTENTIONS("an unanswerable question"),
    OVER_REFUSALS("an answerable question"),
    WRONG_ANSWERS("a delivered answer that the row can tell right from wrong");

    /** What a row must offer for the metric to be computed. */
    final String needs;

    Metric(String needs) {
        this.needs = needs;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static boolean lowerIsBetter(String label) {
        return label.equals(OVER_REFUSALS.label()) || label.equals(WRONG_ANSWERS.label());
    }

    static String needs(String label) {
        return Arrays.stream(values())
                .filter(metric -> metric.label().equals(label))
                .map(metric -> metric.needs)
                .findFirst()
                .orElse("an LLM, and a delivered answer");
    }
}
