package dev.plumbline.answer.quote;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.answer.Query;
import dev.plumbline.base.Json;
import dev.plumbline.index.Hit;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Logistic;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Chooses the sections to quote, and says how likely they are to answer. bench/answers.py fits the weights on training rows. */
@Component
public class SectionChooser {
    private static final Logger LOG = LoggerFactory.getLogger(SectionChooser.class);

    /**
     * The chance that a section holds the answer, from its score in the search and the reader's log-odds. These count only
     * above 0, since the reader also says no to a rule that must be applied to the asker's case.
     */
    private static final double[] SECTION = {-2.32, 2.99, 0.39};

    /** The same from its cosine, without the reranker. */
    private static final double[] BY_COSINE = {-2.2, 6.5};

    /** The chance that the quotes are right, from the log-odds of the best section and of the next. */
    private static final double[] ANSWER = {1.3, 1.27, 0.08};

    private static final int READ = 3;

    /** Another section joins the best when it has this share of the best's chance. */
    private static final double CLOSE = 0.3;

    /** A message this near to "Tell me about" and a document's title asks for the document. */
    private static final double ASKS_FOR_A_DOCUMENT = 0.85;

    /**
     * The sections to quote, the best first.
     *
     * @param isCalibrated false while a model is missing, cannot read the question, or is not the default one */
    record Choice(List<Section> sections, double confidence, boolean isCalibrated) {
        static final Choice NONE = new Choice(List.of(), 0, false);
    }

    private final LocalModels models;
    private final Similarity similarity;
    private final LineChooser lines;

    SectionChooser(LocalModels models, Similarity similarity, LineChooser lines) {
        this.models = models;
        this.similarity = similarity;
        this.lines = lines;
    }

    /** The path of a document of several sections, if the message asks about all of it. */
    Optional<String> documentAskedFor(Query.Ranking ranking) {
        return ranking.hits().stream()
                .limit(READ)
                .filter(hit -> !hit.isReplaced() && !hit.place().version().isEmpty())
                .map(Hit::passage)
                .filter(passage -> similarity.reads(ranking.query().text()))
                .filter(passage -> {
                    List<String> requests = Stream.of(
                                    passage.title().replaceFirst(" > .*", ""),
                                    passage.source().replaceFirst(".*/", ""))
                            .flatMap(name -> Stream.of(
                                    "Tell me about " + name, "Summarize " + name, "Summarize the " + name + " policy"))
                            .toList();
                    return Collections.max(similarity.of(ranking.query().text(), requests, Priority.ANSWER))
                            >= ASKS_FOR_A_DOCUMENT;
                })
                .map(Passage::source)
                .findFirst();
    }

    Choice choose(Question question, List<Query.Ranking> rankings, double leastConfidence) {
        Map<Boolean, List<Query.Ranking>> isPart = rankings.stream()
                .collect(Collectors.partitioningBy(ranking -> ranking.query().kind() == Query.Kind.PART));
        List<Query.Ranking> wholes = requireNonNull(isPart.get(false));
        Query first = wholes.get(0).query();
        String message = first.kind() == Query.Kind.QUESTION ? first.text() : question.text();
        Choice alone = choice(read(
                message,
                wholes.stream().filter(ranking -> ranking.query().turns() == 0).toList()));
        Choice whole = wholes.stream().anyMatch(ranking -> ranking.query().turns() > 0)
                ? inConversation(
                        question,
                        message,
                        alone,
                        read(
                                message,
                                wholes.stream()
                                        .filter(ranking -> ranking.query().turns() > 0)
                                        .toList()),
                        leastConfidence)
                : alone;

        // A clause that finds a sure answer of its own adds it. One alone may be no question at all, so it decides
        // nothing.
        List<Choice> parts = requireNonNull(isPart.get(true)).stream()
                .map(ranking -> choice(read(ranking.query().text(), List.of(ranking))))
                .filter(part -> !part.sections().isEmpty() && part.confidence() >= leastConfidence)
                .toList();
        Stream<Section> own = parts.stream().map(part -> part.sections().get(0));
        return parts.size() < 2
                ? new Choice(
                        distinct(Stream.of(whole.sections().stream().limit(1), own, whole.sections().stream())
                                .flatMap(Function.identity())),
                        whole.confidence(),
                        whole.isCalibrated())
                : new Choice(
                        distinct(Stream.concat(own, whole.sections().stream())),
                        Math.max(
                                whole.confidence(),
                                parts.stream()
                                        .mapToDouble(Choice::confidence)
                                        .min()
                                        .orElseThrow()),
                        parts.get(0).isCalibrated());
    }

    /**
     * A message goes on from the earlier questions if a section on those answers it, and has its words as well as any other does.
     * If that section lacks most of its words, they may point at another subject, which only an LLM can tell.
     */
    private Choice inConversation(
            Question question, String message, Choice alone, List<Section> onSubject, double leastConfidence) {
        Set<String> terms = Words.termSet(message);
        boolean isBare = Words.terms(message).stream().allMatch(term -> Character.isDigit(term.charAt(0)));
        Optional<Section> best = onSubject.stream()
                .filter(section -> isBare
                        || section.answerability() > 0
                        || section.count(terms) >= (models.readerOf(message).isPresent() ? terms.size() : 1))
                .max(Comparator.<Section>comparingLong(section -> section.count(terms))
                        .thenComparingDouble(section -> section.hit().score()));
        long own = alone.sections().stream()
                .limit(1)
                .mapToLong(section -> section.count(terms))
                .sum();
        if (best.isEmpty()
                || (alone.confidence() >= leastConfidence && own > best.get().count(terms))) {
            return alone;
        }
        if (terms.size() <= 1 || 2 * best.get().count(terms) >= terms.size()) {
            return new Choice(List.of(best.get()), Math.max(leastConfidence, alone.confidence()), false);
        }
        boolean isOnEarlierSubject = best.get().count(Words.termSet(question.allAsked()))
                > best.get().count(terms);
        return isOnEarlierSubject ? Choice.NONE : alone;
    }

    /** The best few hits of each ranking, the likeliest first. Lines that are no evidence are not read. */
    private List<Section> read(String question, List<Query.Ranking> rankings) {
        Set<String> asked = Words.termSet(question);
        Map<Hit, String> texts = new LinkedHashMap<>();
        rankings.stream()
                .flatMap(ranking ->
                        ranking.hits().stream().filter(hit -> !hit.isReplaced()).limit(READ))
                .forEach(hit -> lines.reading(question, hit.window())
                        // A section that was found by such lines alone is beside the question.
                        .filter(text -> !Collections.disjoint(asked, Words.termSet(text))
                                || Collections.disjoint(
                                        asked, Words.termSet(hit.window().titled())))
                        .ifPresent(text -> texts.put(hit, text)));
        List<Hit> hits = List.copyOf(texts.keySet());
        List<String> readings = List.copyOf(texts.values());
        List<Double> cosines = models.readerOf(question).isPresent()
                        && models.rerankerOf(question).isPresent()
                ? List.of()
                : similarity.of(question, readings, Priority.ANSWER);
        List<Double> answerability = models.readerOf(question)
                .map(reader -> reader.answerability(question, readings, Priority.ANSWER))
                .orElseGet(() ->
                        cosines.stream().map(cosine -> 8 * (cosine - 0.45)).toList());
        return IntStream.range(0, hits.size())
                .mapToObj(i -> section(
                        hits.get(i), question, Math.max(-8, Math.min(8, answerability.get(i))), () -> cosines.get(i)))
                .sorted(Comparator.comparingDouble(section -> -section.chance()))
                .toList();
    }

    private Section section(Hit hit, String question, double answerability, DoubleSupplier cosine) {
        LOG.atDebug().log(() -> "signals "
                + Json.write(Json.object(
                        "question",
                        question,
                        "text",
                        hit.passage().whole(),
                        "signals",
                        List.of(hit.score(), Math.max(0, answerability))))); // for bench/answers.py
        return new Section(
                hit,
                question,
                answerability,
                models.rerankerOf(question).isEmpty()
                        ? Logistic.of(BY_COSINE, cosine.getAsDouble())
                        : Logistic.of(SECTION, hit.score(), Math.max(0, answerability)));
    }

    private Choice choice(List<Section> read) {
        if (read.isEmpty()) {
            return Choice.NONE;
        }
        Section best = read.get(0);
        boolean isRanked = models.rerankerOf(best.question()).isPresent();
        List<Section> close = read.stream()
                .filter(section -> section.chance() >= CLOSE * best.chance() && !isAboutAnother(section, best))
                // A cosine alone tells too little for a second section that has no word of the question.
                .filter(section ->
                        section.equals(best) || isRanked || section.count(Words.termSet(best.question())) > 0)
                .toList();

        return new Choice(
                distinct(inForce(close, read)),
                isRanked
                        ? Logistic.of(
                                ANSWER,
                                Logistic.logit(best.chance()),
                                Logistic.logit(
                                        read.size() > 1
                                                ? Math.max(0.05, read.get(1).chance())
                                                : 0.05))
                        : best.chance(),
                models.rerankerOf(best.question())
                                .filter(Reranker::isCalibrated)
                                .isPresent()
                        && models.readerOf(best.question()).isPresent());
    }

    /** An amended section gives way to an amendment that is as likely, and follows one that is not: it is never quoted alone. */
    private static Stream<Section> inForce(List<Section> close, List<Section> read) {
        return close.stream().flatMap(section -> {
            List<Section> amendments = read.stream()
                    .filter(other -> section.hit().standing() instanceof Hit.Standing.Amended amended
                            && amended.by().equals(other.hit().passage().source()))
                    .toList();
            return Collections.disjoint(amendments, close)
                    ? Stream.concat(amendments.stream().limit(1), Stream.of(section))
                    : Stream.empty();
        });
    }

    /** True when the two have headings in common, and the question names a word of the best's that the other lacks: Leeds, not York. */
    private static boolean isAboutAnother(Section other, Section best) {
        Function<Section, Set<String>> name = section -> Words.termSet(
                section.hit().passage().name() + " " + section.hit().passage().title());
        Set<String> asked = Words.termSet(best.question());
        Set<String> named = asked.stream().filter(name.apply(best)::contains).collect(toSet());
        return !Collections.disjoint(name.apply(best), name.apply(other))
                && other.count(named) < named.size()
                && asked.stream().noneMatch(term -> name.apply(other).contains(term) && !named.contains(term));
    }

    private static List<Section> distinct(Stream<Section> sections) {
        List<Section> kept = new ArrayList<>();
        sections.forEach(section -> {
            if (kept.size() < READ && kept.stream().noneMatch(other -> repeats(section.hit(), other.hit()))) {
                kept.add(section);
            }
        });
        return kept;
    }

    private static boolean repeats(Hit hit, Hit kept) {
        return kept.covers(hit)
                || hit.covers(kept)
                || (kept.passage().title().equals(hit.passage().title())
                        && kept.passage().text().contains(hit.window().text()));
    }
}
