package dev.plumbline.answer.quote;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Writer;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.questions.Plan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Answers without an LLM, by quoting the sentences, items or rows that answer. */
public final class Quoter implements Writer {
    private final Skimmer skimmer;
    private final Excerpts excerpts;
    private final AnswerSettings settings;

    public Quoter(Skimmer skimmer, Excerpts excerpts, AnswerSettings settings) {
        this.skimmer = skimmer;
        this.excerpts = excerpts;
        this.settings = settings;
    }

    @Override
    public String name() {
        return "quoting";
    }

    /** The chosen quotes, each passage's together and with its citation mark; nothing when there is no sentence to quote. */
    @Override
    public Written write(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        Map<Passage, Set<Unit>> byPassage = new LinkedHashMap<>();
        (search.chosen().isEmpty() ? fromBestPassage(inquiry) : search.chosen())
                .forEach(quote -> byPassage
                        .computeIfAbsent(quote.passage(), passage -> new HashSet<>())
                        .addAll(quote.units()));
        boolean isOfSeveral = byPassage.size() > 1 && search.plan().kind() != Plan.Kind.LOOKUP;
        Set<String> paragraphs = new HashSet<>();
        StringJoiner answer = new StringJoiner("\n\n");
        byPassage.forEach((passage, units) -> {
            Excerpt excerpt = Excerpt.of(passage, units);
            String text = excerpt.text();
            String heading = isOfSeveral || excerpt.needsItsHeading()
                    ? heading(passage, byPassage.keySet(), search.isOverview())
                    : "";
            if (paragraphs.add(heading + text)) {
                answer.add(heading + text + (text.endsWith("|") || text.endsWith("```") ? "\n\n[" : " [")
                        + (search.passages().indexOf(passage) + 1) + "]");
            }
        });
        return new Written(answer.toString(), search.proposal(), null);
    }

    /** For a grader that judged whole passages. */
    private List<Quote> fromBestPassage(Inquiry inquiry) {
        Search search = inquiry.search();
        return skimmer
                .skim(
                        0,
                        search.resolvedQuestion(),
                        List.of(search.evidence().get(0).hit()),
                        inquiry.scope())
                .stream()
                .map(skim -> excerpts.pick(skim, settings.maxWords()).estimated(new Estimate(1, 0.5)))
                .toList();
    }

    /** The nearest heading; or the whole title, where quotes from several documents must be told apart. */
    private static String heading(Passage passage, Set<Passage> quoted, boolean isOverview) {
        boolean isAmongOthers =
                !isOverview && quoted.stream().anyMatch(other -> !other.source().equals(passage.source()));
        return passage.title().isBlank()
                ? ""
                : "### " + Markup.plain(isAmongOthers ? passage.title() : passage.heading()) + "\n";
    }
}
