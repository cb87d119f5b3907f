package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Writer;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Answers without an LLM, by quoting the few sentences, items or rows that answer. */
public final class Quoter implements Writer {
    private final Excerpts excerpts;
    private final AnswerSettings settings;

    public Quoter(Excerpts excerpts, AnswerSettings settings) {
        this.excerpts = excerpts;
        this.settings = settings;
    }

    @Override
    public String name() {
        return "quoting";
    }

    /** The best quote for each part of the question, each with its citation mark; nothing when there is no sentence to quote. */
    @Override
    public Written write(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        List<Quote> ranked = search.evidence().stream()
                .flatMap(graded -> graded.quotes().stream())
                .filter(quote -> quote.estimate().passes())
                .sorted(Comparator.comparingInt(Quote::part)
                        .thenComparingDouble(quote -> -quote.estimate().chance()))
                .toList();
        List<Quote> chosen = new ArrayList<>(ranked.stream()
                .collect(toMap(Quote::part, quote -> quote, (best, other) -> best, TreeMap::new))
                .values());
        if (chosen.isEmpty()) { // the grader judged whole passages
            Passage best = search.passages().get(0);
            chosen.add(new Quote(
                    0, best, excerpts.pick(search.resolvedQuestion(), best).text(), new Estimate(1, 0.5)));
        } else if (chosen.size() == 1
                && ranked.size() > 1
                && ranked.get(0).estimate().chance() < 0.5) {
            chosen.add(ranked.get(1)); // the best one is more likely wrong than right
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
                text.add(quote.text()
                        + (quote.text().endsWith("|") || quote.text().endsWith("```") ? "\n\n[" : " [")
                        + (search.passages().indexOf(quote.passage()) + 1) + "]");
            }
        }
        return new Written(text.toString(), search.proposal(), null);
    }
}
