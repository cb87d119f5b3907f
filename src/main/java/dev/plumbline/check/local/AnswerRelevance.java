package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says, without an LLM, whether an answer resolves its question. */
@Component
public class AnswerRelevance {
    private final LocalModels models;
    private final Embedder embedder;

    AnswerRelevance(LocalModels models, Embedder embedder) {
        this.models = models;
        this.embedder = embedder;
    }

    /**
     * From 0 to 1; below 0.5 the answer is more likely beside the question than not.
     *
     * @param cited the passages that the answer rests on, whose headings say what it is about
     */
    public double score(String question, String answer, List<Passage> cited, Priority priority) {
        String headings = cited.stream().map(Passage::title).distinct().limit(2).collect(joining("; "));
        List<String> text = List.of(new Passage("", headings, null, Markup.plain(answer)).titled());
        if (models.reader().isEmpty() || models.reranker().isEmpty()) {
            return logistic(
                    15 * (embedder.similarities(question, text, priority).get(0) - 0.25));
        }
        double answers =
                models.reader().get().answerability(question, text, priority).get(0);
        double relevant =
                models.reranker().get().score(question, text, priority).get(0);
        return logistic((answers + 0.5 * relevant + 5) / 2);
    }

    public static double logistic(double logit) {
        return 1 / (1 + Math.exp(-logit));
    }
}
