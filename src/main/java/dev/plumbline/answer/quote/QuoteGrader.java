package dev.plumbline.answer.quote;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Quote;
import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.english.Sentences;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.text.english.questions.QuestionCues;
import dev.plumbline.text.english.questions.Questions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Chooses the words to quote for each part of a question, with the best local models that are loaded. It skims the hits,
 * reads the most promising, chooses among those, and then decides whether the choice is an answer at all.
 */
public final class QuoteGrader implements Grader {
    static final Estimate UNREAD = new Estimate(0.001, 0.5);

    /** The first pass skims this many hits. A later pass skims them all. */
    private static final int SKIMMED_FIRST = 4;

    private static final int READ_FIRST = 2;
    private static final int READ_LATER = 6;

    /** A second quote joins the best when it has at least this share of the best's chance. */
    private static final double CLOSE = 0.55;

    /** Beside a best quote with this chance, a second must have an answer by the reader's own view. */
    private static final double CLEAR = 0.75;

    private static final int RUNNER_UP_WORDS = 45;

    private record Rated<T>(T subject, Estimate estimate) {}

    private final LocalModels models;
    private final Calibration calibration;
    private final Skimmer skimmer;
    private final Excerpts excerpts;
    private final Overviews overviews;
    private final Vocabularies vocabularies;
    private final AnswerSettings settings;

    public QuoteGrader(
            LocalModels models,
            Calibration calibration,
            Skimmer skimmer,
            Excerpts excerpts,
            Overviews overviews,
            Vocabularies vocabularies,
            AnswerSettings settings) {
        this.models = models;
        this.calibration = calibration;
        this.skimmer = skimmer;
        this.excerpts = excerpts;
        this.overviews = overviews;
        this.vocabularies = vocabularies;
        this.settings = settings;
    }

    @Override
    public Grades grade(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        if (search.isOverview()) {
            return Grades.ofQuotes("headings", search.hits(), overviews.of(search.hits(), settings.maxWords()));
        }
        boolean isDeep =
                search.rewrites() > 0 || search.isOnWeb() || search.plan().kind() == Plan.Kind.SURVEY;
        List<List<Quote>> byPart = IntStream.range(0, search.plan().parts().size())
                .mapToObj(part -> quotes(inquiry, part, isDeep))
                .toList();
        List<Quote> quotes = byPart.stream().flatMap(List::stream).toList();
        Grades grades = Grades.ofQuotes(
                reader().isPresent()
                        ? "reader"
                        : models.reranker().isEmpty()
                                ? "similarity"
                                : models.extractor().isPresent() ? "extractor" : "reranker",
                search.hits(),
                quotes);
        boolean isSure = byPart.stream()
                .allMatch(part -> part.stream()
                        .anyMatch(quote ->
                                quote.estimate().passes() && quote.estimate().chance() >= 0.5));
        return isSure
                        || isDeep
                        || !inquiry.canRewrite()
                        || reader().isEmpty()
                        || grades.marks().stream().allMatch(mark -> mark < 0)
                ? grades
                : new Grades(
                        grades.grader(),
                        grades.marks().stream()
                                .map(mark -> Math.min(mark, -0.01))
                                .toList(),
                        null,
                        quotes,
                        "no quote is sure enough until more passages have been read");
    }

    private Optional<Reader> reader() {
        return models.reranker().flatMap(reranker -> models.extractor()).flatMap(extractor -> models.reader());
    }

    /** One for each hit of the part: the chosen ones first. */
    private List<Quote> quotes(Inquiry inquiry, int part, boolean isDeep) {
        Search search = inquiry.search();
        String question = search.plan().kind() == Plan.Kind.OVERVIEW
                ? search.resolvedQuestion()
                : Questions.forTheRule(search.plan().parts().get(part));
        List<Hit> hits = search.hitsFor(part);
        boolean isSurvey = search.plan().kind() == Plan.Kind.SURVEY;
        List<Skim> skims = skimmer.skim(
                part, question, isDeep ? hits : hits.subList(0, Math.min(SKIMMED_FIRST, hits.size())), inquiry.scope());
        List<Skim> promising = rated(Decision.WORTH_READING, skims, Skim::signals).stream()
                .filter(each -> each.estimate().passes())
                .limit(isSurvey ? hits.size() : isDeep ? READ_LATER : READ_FIRST)
                .map(Rated::subject)
                .toList();
        int room = settings.maxWords() / search.plan().parts().size();
        List<Rated<Skim.Read>> reads =
                amendmentFirst(rated(Decision.CHOICE, read(question, promising, room), Skim.Read::signals));
        List<Quote> quotes = new ArrayList<>();
        if (!reads.isEmpty()) {
            List<Skim.Read> chosen = choose(reads, isSurvey, room);
            Estimate answers = calibration.estimate(Decision.QUOTE, signals(inquiry, chosen), new Skim.Choice(chosen));
            chosen.forEach(each -> quotes.add(each.estimated(answers)));
            double toBeat = reads.stream()
                            .mapToDouble(each -> each.estimate().chance())
                            .max()
                            .orElseThrow()
                    + 1e-6;
            reads.stream()
                    .filter(each -> chosen.stream()
                            .noneMatch(read -> read.skim().equals(each.subject().skim())))
                    .forEach(each -> quotes.add(each.subject()
                            .estimated(new Estimate(each.estimate().chance(), toBeat))));
        }
        hits.stream()
                .filter(hit -> promising.stream().noneMatch(skim -> skim.hit().equals(hit)))
                .forEach(hit -> quotes.add(new Quote(part, hit, Set.of(), false, UNREAD)));
        return quotes;
    }

    /** The likeliest first. */
    private <T> List<Rated<T>> rated(Decision decision, List<T> subjects, Function<T, Signals> signals) {
        return subjects.stream()
                .map(each ->
                        new Rated<>(each, calibration.estimate(decision, signals.apply(each), requireNonNull(each))))
                .sorted(Comparator.comparingDouble(each -> -each.estimate().chance()))
                .toList();
    }

    /** The reader gets each hit's whole focus. On the picked units alone it is quicker, but declines fewer unanswerable questions. */
    private List<Skim.Read> read(String question, List<Skim> skims, int room) {
        List<Skim.Read> picked =
                skims.stream().map(skim -> excerpts.pick(skim, room)).toList();
        return reader().map(reader -> {
                    Iterator<Double> logOdds = reader.answerability(
                                    question, skims.stream().map(Skim::reading).toList(), Priority.ANSWER)
                            .iterator();
                    return picked.stream()
                            .map(each -> each.withAnswerability(logOdds.next()))
                            .toList();
                })
                .orElse(picked);
    }

    /** Where the best hit's document was amended and the amendment has an answer too, that stands in its place. */
    private static List<Rated<Skim.Read>> amendmentFirst(List<Rated<Skim.Read>> reads) {
        Set<String> answering = reads.stream()
                .map(Rated::subject)
                .filter(Skim.Read::findsAnAnswer)
                .map(each -> each.skim().hit().passage().source())
                .collect(toSet());
        return reads.stream()
                .sorted(Comparator.comparing(each ->
                        answering.contains(each.subject().skim().hit().place().amendedBy())))
                .toList();
    }

    /** The best, and a runner-up that is close behind it. A survey takes every hit that answers. */
    private List<Skim.Read> choose(List<Rated<Skim.Read>> reads, boolean isSurvey, int room) {
        Rated<Skim.Read> best = reads.get(0);
        List<Skim.Read> chosen = new ArrayList<>(List.of(best.subject()));
        for (Rated<Skim.Read> other : reads.subList(1, isSurvey ? reads.size() : Math.min(2, reads.size()))) {
            Skim.Read read = isSurvey ? other.subject() : shortened(other.subject());
            boolean isClose =
                    other.estimate().chance() >= CLOSE * best.estimate().chance();
            if (isClose
                    && (read.findsAnAnswer() || (!isSurvey && best.estimate().chance() < CLEAR))
                    && read.skim().hit().place().amendedBy().isEmpty()
                    && (isSurvey || !namesAnother(best.subject(), read))
                    && chosen.stream().mapToInt(Skim.Read::words).sum() + read.words() <= room) {
                chosen.add(read);
            }
        }
        return chosen;
    }

    /** A list that would be cut stays whole. */
    private Skim.Read shortened(Skim.Read read) {
        Skim.Read brief = excerpts.pick(read.skim(), RUNNER_UP_WORDS);
        return brief.isCut()
                ? read
                : new Skim.Read(read.skim(), brief.units(), false, read.signals(), read.findsAnAnswer());
    }

    /** True when the two stand under like headings, and the question has a word of the best's that the other lacks: Leeds, not York. */
    private static boolean namesAnother(Skim.Read best, Skim.Read other) {
        List<String> ours = Words.terms(best.skim().hit().passage().title());
        List<String> theirs = Words.terms(other.skim().reading());
        return Words.terms(other.skim().hit().passage().title()).stream().anyMatch(ours::contains)
                && Words.terms(best.skim().question()).stream()
                        .anyMatch(term -> ours.contains(term) && !theirs.contains(term));
    }

    private Signals signals(Inquiry inquiry, List<Skim.Read> chosen) {
        Skim.Read best = chosen.get(0);
        String question = best.skim().question();
        return best.signals()
                .with("quotes", chosen.size() > 1)
                .with(
                        "share",
                        (double) best.units().size()
                                / Math.max(
                                        best.units().size(), best.skim().units().size()))
                .with("yesOrNo", Questions.isPolar(question))
                .with("personal", QuestionCues.PERSONAL.matcher(question).find())
                .with("keyWordsOnly", !Questions.isSentence(question))
                .with("length", Math.log1p(Words.count(question)))
                .with(
                        "unknownWord",
                        hasUnknownWord(inquiry, question)
                                ? Math.log1p(vocabularies.of(inquiry.scope()).passages())
                                : 0);
    }

    /** Asking about a word that no document has is a sign that they are silent, the more so the larger they are. Key words are too loose to tell by. */
    private boolean hasUnknownWord(Inquiry inquiry, String question) {
        String asked =
                Sentences.of(question).stream().reduce((earlier, last) -> last).orElse(question);
        return !inquiry.search().isOnWeb()
                && Questions.isSentence(inquiry.search().queries().get(0))
                && vocabularies.of(inquiry.scope()).lacksAWordOf(asked);
    }
}
