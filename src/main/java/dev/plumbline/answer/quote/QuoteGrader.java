package dev.plumbline.answer.quote;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.Reranker;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.ExpectedFigure;
import dev.plumbline.text.english.Questions;
import dev.plumbline.text.english.Sentences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Grades the very words that would be quoted. The weights come from a logistic regression of "this quote is the right
 * answer"; docs/benchmarks.md says on what.
 */
@Component
class QuoteGrader {
    private static final double READER = 0.36;
    private static final double LEAD = 0.24;
    private static final double FIGURE_MISSING = -2.4;
    private static final double INTERCEPT = -0.45;

    /** Asking about a word that no document has is the commonest sign that they are silent. Key words are too sloppy to tell by. */
    private static final double UNKNOWN_WORD = -1;

    /** Hits that only words borrowed from a heading could find are seldom the answer. */
    private static final double BORROWED_WORDS = -1;

    /** In a small corpus the one passage on a subject leads by far, whether or not it answers. */
    private static final double GREATEST_LEAD = 5;

    /** Below this match, the best of a bad lot loses as much as it gains by leading. */
    private static final double FAINT_MATCH = -2;

    /** The reader is the slowest model. A hit that would not be quoted even with these log-odds from it is not read. */
    private static final double HOPED_FOR = 3;

    private static final int READ_AT_ONCE = 2;

    private final Quoter quoter;
    private final Vocabularies vocabularies;

    QuoteGrader(Quoter quoter, Vocabularies vocabularies) {
        this.quoter = quoter;
        this.vocabularies = vocabularies;
    }

    /** A quote from each hit, for each part of the question. */
    List<Quote> grade(Search search, Scope scope, Reranker reranker, Reader reader) {
        List<String> parts = Questions.parts(search.resolvedQuestion());
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part ->
                        read(parts.get(part), unread(search, scope, part, parts.get(part), reranker), reader).stream())
                .toList();
    }

    /** The hits with no words chosen yet, graded by all that is known without reading them. */
    private List<Quote> unread(Search search, Scope scope, int part, String question, Reranker reranker) {
        List<Hit> hits = search.hits();
        List<Double> relevance = reranker.score(
                question, hits.stream().map(hit -> hit.passage().titled()).toList(), Priority.ANSWER);
        double[] match = IntStream.range(0, hits.size())
                .mapToDouble(i -> relevance.get(i)
                        + Retriever.SIMILARITY_WEIGHT * hits.get(i).similarity())
                .toArray();
        double usual = Arrays.stream(match).average().orElseThrow();
        String asked =
                Sentences.of(question).stream().reduce((earlier, last) -> last).orElse(question);
        boolean strange = !search.isOnWeb()
                && Questions.isSentence(search.queries().get(0))
                && vocabularies.of(scope).lacksAWordOf(asked);
        double start = INTERCEPT + (strange ? UNKNOWN_WORD : 0) + (search.isOnQuestion() ? 0 : BORROWED_WORDS);
        return IntStream.range(0, hits.size())
                .mapToObj(i -> new Quote(
                        part,
                        hits.get(i).passage(),
                        "",
                        start
                                + LEAD
                                        * (Math.min(GREATEST_LEAD, match[i] - usual)
                                                + Math.min(0, match[i] - FAINT_MATCH))))
                .sorted(Comparator.comparingDouble(Quote::grade).reversed())
                .toList();
    }

    private List<Quote> read(String question, List<Quote> unread, Reader reader) {
        List<Quote> graded = new ArrayList<>();
        List<Quote> batch = new ArrayList<>();
        for (int i = 0; i < unread.size(); i++) {
            double needed =
                    Math.max(0, graded.stream().mapToDouble(Quote::grade).max().orElse(0) - Quoter.CLOSE_CALL);
            Predicate<Quote> hopeful = each -> each.grade() + READER * HOPED_FOR >= needed;
            Quote quote = hopeful.test(unread.get(i)) ? worded(question, unread.get(i)) : unread.get(i);
            if (hopeful.test(quote)) {
                batch.add(quote);
            } else {
                graded.add(
                        new Quote(quote.part(), quote.passage(), "", Math.min(quote.grade(), 0) - READER * HOPED_FOR));
            }
            if (batch.size() == READ_AT_ONCE || i == unread.size() - 1) {
                Iterator<Double> answers = reader.answerability(
                                question,
                                batch.stream()
                                        .map(each -> each.passage().title() + "\n" + Markup.plain(each.text()))
                                        .toList(),
                                Priority.ANSWER)
                        .iterator();
                batch.forEach(each -> graded.add(
                        new Quote(each.part(), each.passage(), each.text(), each.grade() + READER * answers.next())));
                batch.clear();
            }
        }
        return graded;
    }

    private Quote worded(String question, Quote quote) {
        String text = quoter.excerpt(question, quote.passage());
        boolean lacking = text.isEmpty()
                || ExpectedFigure.by(question)
                        .filter(figure -> !figure.isIn(text))
                        .isPresent();
        return new Quote(quote.part(), quote.passage(), text, quote.grade() + (lacking ? FIGURE_MISSING : 0));
    }
}
