package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.ExpectedFigure;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Answers without an LLM, by quoting the few sentences, items or rows that answer. */
@Component
public class Quoter {
    /** Sentences are added around the best one up to this length: a figure needs little context, a how or a why more. */
    private static final int WORDS_FOR_A_FIGURE = 50;

    private static final int WORDS_OTHERWISE = 72;

    /** How far below the best sentence's logit another may be. Another row of a table is about another thing. */
    private static final double MARGIN = 7;

    private static final double ROW_MARGIN = 3;

    /** A section tends to open with its rule, and go on with the details. */
    private static final double OPENING_BONUS = 1.5;

    private static final double FIGURE_BONUS = 3;

    /** A second passage is quoted too when its grade is this near the first's. */
    static final double CLOSE_CALL = 0.45;

    private final LocalModels models;
    private final Embedder embedder;
    private final AnswerSettings settings;

    Quoter(LocalModels models, Embedder embedder, AnswerSettings settings) {
        this.models = models;
        this.embedder = embedder;
        this.settings = settings;
    }

    /** The best quote for each part of the question, each with its citation mark; nothing when there is no sentence to quote. */
    public String quote(Search search) {
        List<Quote> ranked = search.evidence().stream()
                .flatMap(graded -> graded.quotes().stream())
                .filter(quote -> quote.grade() >= 0)
                .sorted(Comparator.comparingInt(Quote::part).thenComparingDouble(quote -> -quote.grade()))
                .toList();
        List<Quote> chosen = new ArrayList<>(ranked.stream()
                .collect(toMap(Quote::part, quote -> quote, (best, other) -> best, TreeMap::new))
                .values());
        if (chosen.isEmpty()) { // the grader judged whole passages
            Passage best = search.passages().get(0);
            chosen.add(new Quote(0, best, excerpt(search.resolvedQuestion(), best), 0));
        } else if (chosen.size() == 1
                && ranked.size() > 1
                && ranked.get(0).grade() - ranked.get(1).grade() < CLOSE_CALL) {
            chosen.add(ranked.get(1));
        }
        StringJoiner text = new StringJoiner("\n\n");
        for (Quote quote : chosen) {
            boolean repeats = Layout.of(quote.text()).stream()
                    .anyMatch(unit -> Markup.plain(text.toString()).contains(unit.plain()));
            boolean fits = text.length() == 0
                    || Words.count(text + " " + quote.text())
                                    + Layout.of(text + "\n\n" + quote.text()).size()
                            <= settings.maxWords();
            if (!quote.text().isEmpty() && !repeats && fits) {
                text.add(quote.text() + (quote.text().endsWith("|") ? "\n\n[" : " [")
                        + (search.passages().indexOf(quote.passage()) + 1) + "]");
            }
        }
        return text.toString();
    }

    /** The part of the passage that bears most on the question. */
    String excerpt(String question, Passage passage) {
        Excerpt excerpt = new Excerpt(passage);
        List<Unit> units = excerpt.quotable();
        Optional<ExpectedFigure> figure = ExpectedFigure.by(question);
        List<Double> logits = score(
                question,
                units.stream()
                        .map(unit -> passage.title() + "\n" + unit.standalone())
                        .toList());
        double[] scores = IntStream.range(0, units.size())
                .mapToDouble(i -> logits.get(i)
                        + (i == 0
                                        && units.get(0).kind() == Unit.Kind.SENTENCE
                                        && !units.get(0).isLeadIn()
                                ? OPENING_BONUS
                                : 0)
                        + (figure.isPresent() && figure.get().isIn(units.get(i).plain()) ? FIGURE_BONUS : 0))
                .toArray();
        List<Integer> order = IntStream.range(0, units.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scores[i]))
                .toList();
        for (int i : order) {
            if (excerpt.isEmpty()) {
                excerpt.add(units.get(i), settings.maxWords());
            } else if (scores[i]
                    >= scores[order.get(0)] - (units.get(i).kind() == Unit.Kind.ROW ? ROW_MARGIN : MARGIN)) {
                excerpt.addIfWithin(
                        units.get(i),
                        Math.min(figure.isPresent() ? WORDS_FOR_A_FIGURE : WORDS_OTHERWISE, settings.maxWords()));
            }
        }
        return excerpt.text();
    }

    private List<Double> score(String question, List<String> texts) {
        return models.reranker()
                .map(reranker -> reranker.score(question, texts, Priority.ANSWER))
                .orElseGet(() -> embedder.similarities(question, texts, Priority.ANSWER).stream()
                        .map(cosine -> 30 * cosine)
                        .toList());
    }
}
