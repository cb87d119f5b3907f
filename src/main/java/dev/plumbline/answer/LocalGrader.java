package dev.plumbline.answer;

import static java.util.Objects.requireNonNull;

import dev.plumbline.index.Hit;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Grades hits with the best local model that is loaded. */
@Component
class LocalGrader {
    /** Before an LLM, which can still decline, a passage need only be relevant. */
    private static final double RELEVANT = -8;

    /** Quoted as it stands, a passage must answer: the reader's log-odds plus half the reranker's logit. */
    private static final double ANSWERS = -2;

    private static final double SIMILAR = 0.3;
    private static final double SIMILAR_ENOUGH_TO_QUOTE = 0.42;

    private final LocalModels models;

    private final Embedder embedder;

    LocalGrader(LocalModels models, Embedder embedder) {
        this.embedder = embedder;
        this.models = models;
    }

    Grades grade(Search search, boolean forLlm) {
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
        List<String> texts = hits.stream().map(hit -> hit.passage().titled()).toList();
        List<Double> relevance = search.isByReading()
                ? hits.stream().map(hit -> requireNonNull(hit.relevance())).toList()
                : models.reranker().get().score(search.reading(), texts, Priority.ANSWER);
        if (models.reader().isEmpty()) {
            return new Grades("reranker", relevance, null);
        }
        List<Double> answers = models.reader().get().answerability(search.reading(), texts, Priority.ANSWER);
        return new Grades(
                "reader",
                IntStream.range(0, hits.size())
                        .mapToObj(i -> answers.get(i) + relevance.get(i) / 2 - ANSWERS)
                        .toList(),
                null);
    }

    /** A local rewrite borrows words from the corpus, so a passage is quoted only if it is like the question itself. */
    private List<Double> similarities(Search search, boolean forLlm) {
        if (forLlm || search.isByReading()) {
            return search.hits().stream()
                    .map(hit -> hit.similarity() - (forLlm ? SIMILAR : SIMILAR_ENOUGH_TO_QUOTE))
                    .toList();
        }
        List<String> texts =
                search.hits().stream().map(hit -> hit.passage().titled()).toList();
        return embedder.similarities(search.reading(), texts, Priority.ANSWER).stream()
                .map(each -> each - SIMILAR_ENOUGH_TO_QUOTE)
                .toList();
    }
}
