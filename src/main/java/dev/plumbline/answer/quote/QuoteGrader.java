package dev.plumbline.answer.quote;

import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Questions;
import dev.plumbline.text.english.Sentences;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Grades the very words that would be quoted from each hit, with the best local models that are loaded. */
public final class QuoteGrader implements Grader {
    private static final Estimate NOTHING_TO_QUOTE = new Estimate(0, 0.5);

    /** Words that may be quoted for a part of the question, and all that is known of them without the reader. */
    public record Candidate(int part, Passage passage, String text, Signals signals) {
        Quote estimated(Estimate estimate) {
            return new Quote(part, passage, text, estimate);
        }
    }

    private final LocalModels models;
    private final Calibration calibration;
    private final Excerpts excerpts;
    private final Vocabularies vocabularies;

    public QuoteGrader(LocalModels models, Calibration calibration, Excerpts excerpts, Vocabularies vocabularies) {
        this.models = models;
        this.calibration = calibration;
        this.excerpts = excerpts;
        this.vocabularies = vocabularies;
    }

    @Override
    public Grades grade(Inquiry inquiry, Budget budget) {
        Optional<Reader> reader = models.reranker().flatMap(reranker -> models.reader());
        List<String> parts = Questions.parts(inquiry.search().resolvedQuestion());
        List<Quote> quotes = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            List<Candidate> candidates = candidates(inquiry, part, parts.get(part), quotes::add);
            if (reader.isPresent()) {
                read(parts.get(part), candidates, reader.get(), quotes::add);
            } else {
                candidates.forEach(
                        each -> quotes.add(each.estimated(calibration.estimate(Decision.QUOTE, each.signals(), each))));
            }
        }
        return Grades.ofQuotes(
                reader.isPresent() ? "reader" : models.reranker().isPresent() ? "reranker" : "similarity",
                inquiry.search().hits(),
                quotes);
    }

    private List<Candidate> candidates(Inquiry inquiry, int part, String question, Consumer<Quote> rejected) {
        Search search = inquiry.search();
        List<Hit> hits = search.hits();
        List<Double> relevance = models.reranker()
                .map(reranker -> reranker.score(
                        question,
                        hits.stream().map(hit -> hit.passage().titled()).toList(),
                        Priority.ANSWER))
                .orElse(List.of());
        // The larger the corpus, the more it says that a word is missing from it.
        double unknownWord = hasUnknownWord(inquiry, question)
                ? Math.log1p(vocabularies.of(inquiry.scope()).passages())
                : 0;
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < hits.size(); i++) {
            Passage passage = hits.get(i).passage();
            Signals signals = Hit.signals(hits.get(i).similarity(), relevance.isEmpty() ? null : relevance.get(i));
            Estimate relevant = calibration.estimate(Decision.RELEVANT, signals, passage);
            Excerpts.Picked picked = relevant.passes() ? excerpts.pick(question, passage) : null;
            if (picked == null || picked.text().isEmpty()) {
                rejected.accept(new Quote(part, passage, "", picked == null ? relevant : NOTHING_TO_QUOTE));
            } else {
                candidates.add(new Candidate(
                        part,
                        passage,
                        picked.text(),
                        signals.with("bestSentence", picked.match())
                                .with("lacksFigure", picked.lacksFigure())
                                .with("unknownWord", unknownWord)
                                .with("rewritten", !search.isOnQuestion())));
            }
        }
        return candidates;
    }

    /** Asking about a word that no document has is a sign that they are silent. A string of key words is too loose to tell by. */
    private boolean hasUnknownWord(Inquiry inquiry, String question) {
        String asked =
                Sentences.of(question).stream().reduce((earlier, last) -> last).orElse(question);
        return !inquiry.search().isOnWeb()
                && Questions.isSentence(inquiry.search().queries().get(0))
                && vocabularies.of(inquiry.scope()).lacksAWordOf(asked);
    }

    /** The reader is the slowest model, so it is spared the candidates that have next to no chance. */
    private void read(String question, List<Candidate> candidates, Reader reader, Consumer<Quote> graded) {
        List<Candidate> hopeful = new ArrayList<>();
        for (Candidate each : candidates) {
            Estimate worth = calibration.estimate(Decision.WORTH_READING, each.signals(), each);
            if (worth.passes()) {
                hopeful.add(each);
            } else {
                graded.accept(each.estimated(worth));
            }
        }
        Iterator<Double> logOdds = reader.answerability(
                        question,
                        hopeful.stream()
                                .map(each -> each.passage().title() + "\n" + Markup.plain(each.text()))
                                .toList(),
                        Priority.ANSWER)
                .iterator();
        hopeful.forEach(each -> graded.accept(each.estimated(calibration.estimate(
                Decision.QUOTE, each.signals().with(ModelRole.READER, "answerability", logOdds.next()), each))));
    }
}
