package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.index.Hit;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.ExpectedFigure;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.text.english.questions.QuestionCues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Picks the sentences, items or rows of a skimmed hit that bear most on its question. */
@Component
public class Excerpts {
    /** Units are added around the best one up to this length: a figure needs little context, a how or a why more. */
    private static final int WORDS_FOR_A_FIGURE = 65;

    private static final int WORDS_OTHERWISE = 85;
    private static final int WORDS_FOR_A_WAY = 120;
    private static final int WORDS_FOR_A_LIST = 180;

    private record Ranked(Unit unit, Estimate estimate) {}

    private final LocalModels models;
    private final Embedder embedder;
    private final Calibration calibration;

    Excerpts(LocalModels models, Embedder embedder, Calibration calibration) {
        this.models = models;
        this.embedder = embedder;
        this.calibration = calibration;
    }

    /** A list, a procedure, a command and the matching rows of a table come whole, up to {@code maxWords}. */
    Skim.Read pick(Skim skim, int maxWords) {
        String question = skim.question();
        Hit hit = skim.hit();
        List<String> texts = skim.units().stream()
                .map(unit -> hit.passage().title() + "\n" + unit.standalone())
                .toList();
        List<Double> matches = models.reranker()
                .map(reranker -> reranker.score(question, texts, Priority.ANSWER))
                .orElseGet(() -> embedder.similarities(question, texts, Priority.ANSWER));
        Optional<ExpectedFigure> figure = ExpectedFigure.by(question);
        List<Ranked> ranked = rank(skim, matches, figure);
        Unit best = ranked.get(0).unit();
        boolean wantsAList = figure.isEmpty() && Plan.wantsAList(question);
        boolean wantsAWay =
                figure.isEmpty() && QuestionCues.HOW_TO.matcher(question).find();

        Excerpt excerpt = new Excerpt(hit.passage());
        List<Unit> rows = best.kind() == Unit.Kind.ROW ? MatchingRows.of(question, best, hit.passage()) : List.of();
        List<Unit> core = rows.isEmpty()
                ? excerpt.withCompanions(best, wantsAList || (wantsAWay && best.kind() != Unit.Kind.ROW))
                : rows;
        if (!excerpt.addIfWithin(core, maxWords)) {
            excerpt.add(
                    wantsAList || wantsAWay || !rows.isEmpty() ? core : core.subList(core.indexOf(best), core.size()),
                    maxWords);
        }
        if (best.kind() == Unit.Kind.STEP && figure.isEmpty()) {
            excerpt.addIfWithin(excerpt.withCompanions(best, true), Math.min(maxWords, WORDS_FOR_A_WAY));
        }
        int length = Math.min(
                maxWords,
                figure.isPresent()
                        ? WORDS_FOR_A_FIGURE
                        : wantsAList ? WORDS_FOR_A_LIST : wantsAWay ? WORDS_FOR_A_WAY : WORDS_OTHERWISE);
        for (Ranked each : ranked.subList(1, excerpt.isCut() ? 1 : ranked.size())) {
            Unit unit = each.unit();
            // Another row is about another thing.
            if (each.estimate().passes() && (unit.kind() != Unit.Kind.ROW || rows.isEmpty())) {
                // An item that came without its list would pass for the whole of it.
                List<Unit> whole =
                        excerpt.withCompanions(unit, unit.isListed() && (unit.lead() != null || unit.step() > 0));
                if (!excerpt.addIfWithin(whole, (wantsAList || wantsAWay) && whole.size() > 2 ? maxWords : length)
                        && unit.block() == best.block()) {
                    excerpt.addIfWithin(excerpt.withCompanions(unit, false), length);
                }
            }
        }
        String text = excerpt.text();
        return new Skim.Read(
                skim,
                excerpt.chosen(),
                excerpt.isCut() || (hit.isPartial() && (rows.size() > 1 || excerpt.reachesAnEdge())),
                skim.signals()
                        .with("bestSentence", Collections.max(matches))
                        .with(
                                "lacksFigure",
                                figure.filter(kind -> !kind.isIn(text)).isPresent()),
                skim.spans().isEmpty() || Collections.max(skim.spans()) > 0);
    }

    /** The likeliest unit first. */
    private List<Ranked> rank(Skim skim, List<Double> matches, Optional<ExpectedFigure> figure) {
        List<Unit> units = skim.units();
        ModelRole scorer = models.reranker().isPresent() ? ModelRole.RERANKER : ModelRole.EMBEDDER;
        double bestMatch = Collections.max(matches);
        int best = matches.indexOf(bestMatch);
        List<Double> rarity = rareWordsShared(skim.question(), units);
        List<Ranked> ranked = new ArrayList<>();
        for (int i = 0; i < units.size(); i++) {
            Unit unit = units.get(i);
            Signals signals = Signals.NONE
                    .with(scorer, "behindBest", bestMatch - matches.get(i))
                    .with("opening", i == 0 && unit.kind() == Unit.Kind.SENTENCE && !unit.isLeadIn())
                    .with("followsBest", i == best + 1)
                    .with("rareWords", rarity.get(i))
                    .with("length", Math.log(1 + Words.count(unit.plain())))
                    .with(
                            "figure",
                            figure.filter(kind -> kind.isIn(unit.plain())).isPresent());
            if (!skim.spans().isEmpty()) {
                double behind = Collections.max(skim.spans()) - skim.spans().get(i);
                signals = signals.with(ModelRole.EXTRACTOR, "spanBehindBest", Math.log1p(behind));
            }
            ranked.add(new Ranked(unit, calibration.estimate(Decision.SENTENCE, signals, new Skim.Piece(skim, unit))));
        }
        ranked.sort(Comparator.comparingDouble(each -> -each.estimate().chance()));
        return ranked;
    }

    /** From 0 to 1 for each unit: the question's terms that it has, each counting the less the more units have it. */
    private static List<Double> rareWordsShared(String question, List<Unit> units) {
        Set<String> asked = Set.copyOf(Words.terms(question));
        List<Set<String>> shared = units.stream()
                .map(unit -> Words.terms(unit.plain()).stream()
                        .filter(asked::contains)
                        .collect(toSet()))
                .toList();
        List<Double> sums = shared.stream()
                .map(terms -> terms.stream()
                        .mapToDouble(term -> 1.0
                                / shared.stream()
                                        .filter(other -> other.contains(term))
                                        .count())
                        .sum())
                .toList();
        double most = Math.max(1, Collections.max(sums));
        return sums.stream().map(sum -> sum / most).toList();
    }
}
