package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Logistic;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says, without an LLM, whether a text is about what was asked. */
@Component
public class AnswerRelevance {
    /** For the cosine and the reranker's logit. At 0.5 they pass 97 in 100 answers that are about their question. */
    private static final double[] WITH_RERANKER = {-0.55, 5.16, 0.144};

    private static final double[] WITHOUT_RERANKER = {-2.57, 7.93};

    private final LocalModels models;
    private final Similarity similarity;

    AnswerRelevance(LocalModels models, Similarity similarity) {
        this.models = models;
        this.similarity = similarity;
    }

    /**
     * From 0 to 1. It orders answers, and is no chance.
     *
     * @param cited the passages that the answer rests on, whose headings say what it is about
     */
    public double score(String question, String answer, List<Passage> cited, Priority priority) {
        String headings = cited.stream().map(Passage::title).distinct().limit(2).collect(joining("; "));
        List<String> text = List.of(new Passage("", headings, null, Markup.plain(answer)).titled());
        double cosine = similarity.of(question, text, priority).get(0);
        return models.rerankerOf(question)
                .map(reranker -> Logistic.of(
                        WITH_RERANKER,
                        cosine,
                        reranker.score(question, text, priority).get(0)))
                .orElseGet(() -> Logistic.of(WITHOUT_RERANKER, cosine));
    }
}
