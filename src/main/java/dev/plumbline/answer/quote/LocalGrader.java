package dev.plumbline.answer.quote;

import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reranker;
import java.util.List;
import org.springframework.stereotype.Component;

/** Grades hits with the best local model that is loaded. */
@Component
public class LocalGrader {
    /** Before an LLM, which can still decline, a passage need only be relevant. */
    private static final double RELEVANT = -8;

    private static final double SIMILAR = 0.3;
    private static final double SIMILAR_ENOUGH_TO_QUOTE = 0.42;

    private final LocalModels models;

    private final Embedder embedder;

    private final QuoteGrader quoteGrader;

    LocalGrader(LocalModels models, Embedder embedder, QuoteGrader quoteGrader) {
        this.quoteGrader = quoteGrader;
        this.embedder = embedder;
        this.models = models;
    }

    public Grades grade(Search search, Scope scope, boolean forLlm) {
        List<Hit> hits = search.hits();
        if (models.reranker().isEmpty()) {

            return new Grades("similarity", similarities(search, forLlm), null);
        }
        if (forLlm) {
            return new Grades(
                    "reranker",
                    hits.stream()
                            .map(hit -> requireNonNull(hit.relevance()) - RELEVANT)
                            .toList(),
                    null);
        }
        Reranker reranker = models.reranker().get();
        return models.reader()
                .map(reader -> Grades.ofQuotes(hits, quoteGrader.grade(search, scope, reranker, reader)))
                .orElseGet(() -> new Grades(
                        "reranker",
                        reranker.score(
                                search.resolvedQuestion(),
                                hits.stream().map(hit -> hit.passage().titled()).toList(),
                                Priority.ANSWER),
                        null));
    }

    /** A local rewrite borrows words from the corpus, so a passage is quoted only if it is like the question itself. */
    private List<Double> similarities(Search search, boolean forLlm) {
        if (forLlm || search.isOnQuestion()) {
            return search.hits().stream()
                    .map(hit -> hit.similarity() - (forLlm ? SIMILAR : SIMILAR_ENOUGH_TO_QUOTE))
                    .toList();
        }
        List<String> texts =
                search.hits().stream().map(hit -> hit.passage().titled()).toList();
        return embedder.similarities(search.resolvedQuestion(), texts, Priority.ANSWER).stream()
                .map(each -> each - SIMILAR_ENOUGH_TO_QUOTE)
                .toList();
    }
}
