package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.Reranker;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Questions;
import dev.plumbline.text.Sentences;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Grades the very words that would be quoted. The weights are a logistic regression of "this quote is the right answer";
 * docs/benchmarks.md says on what it was fitted.
 */
@Component
class QuoteGrader {
    private static final double READER = 0.36;
    private static final double LEAD = 0.24;

    private static final double FIGURE_MISSING = -2.4;
    private static final double INTERCEPT = -0.45;

    /** Asking about a word that no document has is the commonest sign that they are silent. Key words are too sloppy to tell by. */
    private static final double UNKNOWN_WORD = -1;

    /** In a small corpus the one passage on a subject leads by far, whether or not it answers. */
    private static final double GREATEST_LEAD = 5;

    private final Quoter quoter;

    private final Vocabulary vocabulary;

    QuoteGrader(Quoter quoter, Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
        this.quoter = quoter;
    }

    /** A quote from each hit, for each part of the question. */
    List<Quote> grade(Search search, Reranker reranker, Reader reader) {
        List<Hit> hits = search.hits();
        List<String> parts = Questions.parts(search.reading());
        List<Quote> quotes = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            String question = parts.get(part);
            List<Double> relevance = reranker.score(
                    question, hits.stream().map(hit -> hit.passage().titled()).toList(), Priority.ANSWER);
            double[] match = IntStream.range(0, hits.size())
                    .mapToDouble(i -> relevance.get(i)
                            + Retriever.SIMILARITY_WEIGHT * hits.get(i).similarity())
                    .toArray();
            double usual = Arrays.stream(match).average().orElseThrow();
            List<String> sentences = Sentences.of(question);
            boolean strange = !search.isOnWeb()
                    && Questions.isSentence(search.queries().get(0))
                    && vocabulary.lacksAWordOf(sentences.get(sentences.size() - 1));
            List<String> texts = hits.stream()
                    .map(hit -> quoter.excerpt(question, hit.passage()))
                    .toList();
            List<Double> answers = reader.answerability(
                    question,
                    IntStream.range(0, hits.size())
                            .mapToObj(i -> hits.get(i).passage().title() + "\n" + Markup.plain(texts.get(i)))
                            .toList(),
                    Priority.ANSWER);
            for (int i = 0; i < hits.size(); i++) {
                String text = texts.get(i);
                boolean lacking = text.isEmpty()
                        || Expected.by(question)
                                .filter(figure -> !figure.isIn(text))
                                .isPresent();
                quotes.add(new Quote(
                        part,
                        hits.get(i).passage(),
                        text,
                        INTERCEPT
                                + READER * answers.get(i)
                                + LEAD * Math.min(GREATEST_LEAD, match[i] - usual)
                                + (lacking ? FIGURE_MISSING : 0)
                                + (strange ? UNKNOWN_WORD : 0)));
            }
        }
        return quotes;
    }
}
