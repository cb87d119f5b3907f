package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says, without an LLM, whether an answer resolves its question. */
@Component
public class AnswerRelevance {
    private final LocalModels models;
    private final Embedder embedder;
    private final Calibration calibration;

    AnswerRelevance(LocalModels models, Embedder embedder, Calibration calibration) {
        this.calibration = calibration;
        this.models = models;
        this.embedder = embedder;
    }

    /**
     * From 0 to 1; below 0.5 the answer is more likely beside the question than not. Where the reader finds the
     * answer in it, it does not matter that it is unlike the question.
     *
     * @param cited the passages that the answer rests on, whose headings say what it is about
     */
    public double score(String question, String answer, List<Passage> cited, Priority priority) {
        String headings = cited.stream().map(Passage::title).distinct().limit(2).collect(joining("; "));
        List<String> text = List.of(new Passage("", headings, null, Markup.plain(answer)).titled());
        Signals signals = Signals.similarity(
                embedder.similarities(question, text, priority).get(0));
        double read = 0;
        if (models.reranker().isPresent()) {
            signals = signals.with(
                    ModelRole.RERANKER,
                    "relevance",
                    models.reranker().get().score(question, text, priority).get(0));
            if (models.reader().isPresent()) {
                double answerability = models.reader()
                        .get()
                        .answerability(question, text, priority)
                        .get(0);
                signals = signals.with(ModelRole.READER, "answerability", answerability);
                read = Estimate.logistic(answerability);
            }
        }
        return Math.max(
                read, calibration.estimate(Decision.RESOLVES, signals, answer).score());
    }
}
