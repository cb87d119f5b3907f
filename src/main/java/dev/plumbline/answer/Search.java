package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The search for evidence so far.
 *
 * @param queries every query tried, the current one last
 * @param resolvedQuestion the user's question, with a follow-up's subject put in and its spelling corrected
 * @param evidence the hits that passed grading, best first
 * @param proposal the next query, from an LLM that this pass has already called; empty if it gave none
 * @param beforeWeb how the documents declined the question, once the hits are from the web
 */
public record Search(
        List<String> queries,
        String resolvedQuestion,
        List<Hit> hits,
        List<Graded> evidence,
        @Nullable String proposal,
        @Nullable Status beforeWeb) {

    /** A hit and its grade. Higher is better; the scale depends on the grader. */
    public record Graded(Hit hit, double grade, List<Quote> quotes) {}

    static Search of(String question) {
        return new Search(List.of(question), question, List.of(), List.of(), null, null);
    }

    public String query() {
        return queries.get(queries.size() - 1);
    }

    public int rewrites() {
        return queries.size() - 1;
    }

    public boolean isOnWeb() {
        return beforeWeb != null;
    }

    /** True when the hits were scored against the question itself, and not against a rewrite. */
    public boolean isOnQuestion() {
        return isOnWeb() || query().equals(resolvedQuestion);
    }

    public List<Passage> passages() {
        return evidence.stream().map(graded -> graded.hit().passage()).toList();
    }

    /** The best quote's relevance, from 0 to 1; null unless the grader graded quotes. */
    @Nullable
    public Double quoteRelevance() {
        return evidence.isEmpty() || evidence.get(0).quotes().isEmpty()
                ? null
                : Estimate.logistic(evidence.get(0).grade());
    }

    public boolean hasTried(String query) {
        return queries.stream().anyMatch(tried -> Words.of(tried).equals(Words.of(query)));
    }

    public Search found(List<Hit> found) {
        return new Search(queries, resolvedQuestion, found, List.of(), null, null);
    }

    public Search onWeb(String question, List<Hit> found, Status declined) {
        return new Search(queries, question, found, List.of(), null, declined);
    }

    public Search graded(List<Graded> passed) {
        return new Search(queries, resolvedQuestion, hits, passed, proposal, beforeWeb);
    }

    public Search proposing(@Nullable String query) {
        return new Search(queries, resolvedQuestion, hits, evidence, query, beforeWeb);
    }

    public Search next(String query, String newQuestion) {
        return new Search(
                Stream.concat(queries.stream(), Stream.of(query)).toList(),
                newQuestion,
                List.of(),
                List.of(),
                null,
                null);
    }
}
