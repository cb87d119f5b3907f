package dev.plumbline.answer.quote;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.ExpectedFigure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Picks the sentences, items or rows of a passage that bear most on a question. */
@Component
public class Excerpts {
    /** Sentences are added around the best one up to this length: a figure needs little context, a how or a why more. */
    private static final int WORDS_FOR_A_FIGURE = 50;

    private static final int WORDS_OTHERWISE = 72;

    /**
     * @param text empty when the passage has nothing that can be quoted
     * @param match the best unit's reranker logit or, without the reranker, its cosine
     * @param lacksFigure true when the question asks for a kind of figure that the text does not have
     */
    record Picked(String text, double match, boolean lacksFigure) {}

    /** A unit that may be quoted. */
    public record Candidate(Passage passage, Unit unit) {}

    private record Ranked(Unit unit, double chance, boolean belongs) {}

    private final LocalModels models;
    private final Embedder embedder;
    private final Calibration calibration;
    private final AnswerSettings settings;

    Excerpts(LocalModels models, Embedder embedder, Calibration calibration, AnswerSettings settings) {
        this.models = models;
        this.embedder = embedder;
        this.calibration = calibration;
        this.settings = settings;
    }

    Picked pick(String question, Passage passage) {
        Excerpt excerpt = new Excerpt(passage);
        List<Unit> units = excerpt.quotable();
        Optional<ExpectedFigure> figure = ExpectedFigure.by(question);
        List<String> texts = units.stream()
                .map(unit -> passage.title() + "\n" + unit.standalone())
                .toList();
        List<Double> matches = models.reranker()
                .map(reranker -> reranker.score(question, texts, Priority.ANSWER))
                .orElseGet(() -> embedder.similarities(question, texts, Priority.ANSWER));
        ModelRole scorer = models.reranker().isPresent() ? ModelRole.RERANKER : ModelRole.EMBEDDER;
        double best = matches.stream().max(Double::compare).orElse(0.0);

        List<Ranked> ranked = new ArrayList<>();
        for (int i = 0; i < units.size(); i++) {
            Unit unit = units.get(i);
            double behind = best - matches.get(i);
            Signals signals = Signals.NONE
                    .with(scorer, "behindBest", behind)
                    .with("opening", i == 0 && unit.kind() == Unit.Kind.SENTENCE && !unit.isLeadIn())
                    .with(
                            "figure",
                            figure.filter(kind -> kind.isIn(unit.plain())).isPresent());
            Candidate candidate = new Candidate(passage, unit);
            Estimate estimate = calibration.estimate(Decision.SENTENCE, signals, candidate);
            Estimate belongs = unit.kind() == Unit.Kind.ROW && behind > 0
                    ? calibration.estimate(Decision.ROW, Signals.NONE.with(scorer, "behindBest", behind), candidate)
                    : estimate;
            ranked.add(new Ranked(unit, estimate.chance(), belongs.passes()));
        }
        ranked.sort(Comparator.comparingDouble(each -> -each.chance()));
        for (Ranked each : ranked) {
            if (excerpt.isEmpty()) {
                excerpt.add(each.unit(), settings.maxWords());
            } else if (each.belongs()) {
                excerpt.addIfWithin(
                        each.unit(),
                        Math.min(figure.isPresent() ? WORDS_FOR_A_FIGURE : WORDS_OTHERWISE, settings.maxWords()));
            }
        }
        String text = excerpt.text();
        return new Picked(text, best, figure.filter(kind -> !kind.isIn(text)).isPresent());
    }
}
