package dev.plumbline.answer;

import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Answers without an LLM, by quoting the few sentences, items or rows that answer. */
@Component
class Quoter {
    /** Sentences are added around the best one up to this length. */
    private static final int USUAL_WORDS = 50;

    /** How far below the best sentence's logit another may be. */
    private static final double MARGIN = 4;

    /** A section tends to open with its rule, and go on with the details. */
    private static final double OPENING_BONUS = 1.5;

    private final LocalModels models;
    private final Embedder embedder;
    private final AnswerSettings settings;

    Quoter(LocalModels models, Embedder embedder, AnswerSettings settings) {
        this.models = models;
        this.embedder = embedder;
        this.settings = settings;
    }

    /** Returns the quote with a citation mark, or nothing when the evidence has no sentence to quote. */
    String quote(Search search) {
        Passage passage = search.passages().get(0);
        Excerpt excerpt = new Excerpt(passage);
        List<Unit> units = excerpt.quotable();
        List<Double> scores = new ArrayList<>(score(
                search.reading(),
                units.stream()
                        .map(unit -> passage.title() + "\n" + unit.standalone())
                        .toList()));
        if (!units.isEmpty()
                && units.get(0).kind() == Unit.Kind.SENTENCE
                && !units.get(0).isLeadIn()) {
            scores.set(0, scores.get(0) + OPENING_BONUS);
        }
        List<Integer> order = IntStream.range(0, units.size())
                .boxed()
                .sorted(Comparator.comparing(scores::get).reversed())
                .toList();
        for (int i : order) {
            if (excerpt.isEmpty()) {
                excerpt.add(units.get(i), settings.maxWords());
            } else if (scores.get(i) >= scores.get(order.get(0)) - MARGIN) {
                excerpt.addIfWithin(units.get(i), Math.min(USUAL_WORDS, settings.maxWords()));
            }
        }
        return excerpt.isEmpty() ? "" : excerpt.text(1);
    }

    private List<Double> score(String question, List<String> texts) {
        return models.reranker()
                .map(reranker -> reranker.score(question, texts, Priority.ANSWER))
                .orElseGet(() -> embedder.similarities(question, texts, Priority.ANSWER).stream()
                        .map(cosine -> 30 * cosine)
                        .toList());
    }
}
