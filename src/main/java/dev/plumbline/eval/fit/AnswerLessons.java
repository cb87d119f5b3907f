package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.quote.Excerpts;
import dev.plumbline.answer.quote.QuoteGrader;
import dev.plumbline.eval.Example;
import dev.plumbline.index.Hit;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Questions;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The decisions that are learnt from labelled questions, and the figures for their answers. */
final class AnswerLessons implements Curriculum<Example> {
    /** How many questions of other sets each corpus is asked, as examples of what is off its topic. */
    private static final int FOREIGN_QUESTIONS = 40;

    /** How many later questions of its set a question is compared with. */
    private static final int NEIGHBOURS = 60;

    private final List<Item<Example>> questions;
    private final BiFunction<String, AskRequest, Inquiry> asker;
    private final Embedder embedder;

    /** The asker puts a request to the documents of a family of sets. */
    AnswerLessons(List<Item<Example>> questions, BiFunction<String, AskRequest, Inquiry> asker, Embedder embedder) {
        this.questions = questions;
        this.asker = asker;
        this.embedder = embedder;
    }

    @Override
    public List<Item<Example>> items() {
        return questions;
    }

    @Override
    public List<Lesson> lessons() {
        List<Item<Example>> answerable =
                questions.stream().filter(item -> !item.row().isUnanswerable()).toList();
        List<Item<Example>> spelt = answerable.stream()
                .filter(item -> !item.row().mustContain().isEmpty())
                .toList();
        List<Lesson> lessons = new ArrayList<>();
        lessons.add(Lesson.of(
                Decision.SAME_GAP, ModelRole.EMBEDDER, Threshold.falseAlarms(0.001), answerable, this::neighbours));
        lessons.add(Lesson.of(
                Decision.RANK, ModelRole.RERANKER, Threshold.none(), answerable, labelling(AnswerLessons::passage)));
        for (ModelRole role : List.of(ModelRole.EMBEDDER, ModelRole.RERANKER)) {
            lessons.add(Lesson.of(Decision.ON_TOPIC, role, Threshold.recall(0.97), ownAndForeign(), this::topic));
            lessons.add(Lesson.of(
                    Decision.RELEVANT, role, Threshold.recall(0.97), answerable, labelling(AnswerLessons::passage)));
            lessons.add(Lesson.of(
                    Decision.SENTENCE, role, Threshold.recall(0.95), spelt, labelling(AnswerLessons::sentence)));
            lessons.add(
                    Lesson.of(Decision.ROW, role, Threshold.recall(0.8), spelt, labelling(AnswerLessons::sentence)));
            lessons.add(
                    Lesson.of(Decision.QUOTE, role, Threshold.bestF1(), questions, labelling(AnswerLessons::quote)));
        }
        lessons.add(Lesson.of(
                        Decision.WORTH_READING,
                        ModelRole.RERANKER,
                        Threshold.recall(0.95),
                        questions,
                        labelling(AnswerLessons::quote))
                .beside(ModelRole.READER));
        lessons.add(Lesson.of(
                Decision.QUOTE, ModelRole.READER, Threshold.bestF1(), questions, labelling(AnswerLessons::quote)));
        return lessons;
    }

    /** The label of a subject; empty leaves it out. A subject that comes again after a rewrite counts once. */
    private BiFunction<Item<Example>, Lesson.Recorder, RowSamples> labelling(
            BiFunction<Example, Object, Optional<Boolean>> label) {
        return (item, recorder) -> {
            Set<Object> subjects = new HashSet<>();
            return new RowSamples(
                    item,
                    recorder.record(() -> ask(item)).unfitted().stream()
                            .filter(seen -> subjects.add(seen.subject()))
                            .flatMap(seen -> label
                                    .apply(item.row(), seen.subject())
                                    .map(holds -> RowSamples.Sample.of(seen.signals(), holds))
                                    .stream())
                            .toList(),
                    !item.row().isUnanswerable(),
                    false);
        };
    }

    private static Optional<Boolean> passage(Example example, Object subject) {
        return Optional.of(helps(example, (Passage) subject));
    }

    private static Optional<Boolean> sentence(Example example, Object subject) {
        Excerpts.Candidate candidate = (Excerpts.Candidate) subject;
        return helps(example, candidate.passage())
                ? Optional.of(example.isPartlyIn(candidate.unit().plain()))
                : Optional.empty();
    }

    /** A quote for one part of a double question need hold only a part of the answer. */
    private static Optional<Boolean> quote(Example example, Object subject) {
        QuoteGrader.Candidate quote = (QuoteGrader.Candidate) subject;
        boolean forAPart =
                Questions.parts(requireNonNull(example.question())).size() > 1 && example.isPartlyIn(quote.text());
        return Optional.of(forAPart || isRight(example, quote.text(), List.of(quote.passage())));
    }

    /** A passage of an expected document that holds some of the expected words, as far as the row names either. */
    private static boolean helps(Example example, Passage passage) {
        return (example.sources().isEmpty() || example.isSource(passage))
                && (example.mustContain().isEmpty() || example.isPartlyIn(passage.titled()));
    }

    /** No model has a say in this. A row that names no words to look for is answered rightly from an expected document. */
    private static boolean isRight(Example example, String text, List<Passage> cited) {
        return !example.isUnanswerable()
                && example.forbiddenIn(text).isEmpty()
                && (example.mustContain().isEmpty()
                        ? cited.stream().anyMatch(example::isSource)
                        : example.missingFrom(text).isEmpty());
    }

    private record Asked(AskRequest request, boolean isOnTopic) {}

    private List<Item<Asked>> ownAndForeign() {
        List<Item<Example>> training =
                questions.stream().filter(item -> !item.isHeldOut()).toList();
        List<Item<Asked>> all = new ArrayList<>(training.stream()
                .map(item ->
                        item.with(new Asked(item.row().request(), !item.row().isOffTopic())))
                .toList());
        training.stream()
                .collect(groupingBy(Item::family, TreeMap::new, Collectors.toList()))
                .forEach((family, own) -> {
                    List<Item<Example>> foreign = new ArrayList<>(training.stream()
                            .filter(item -> !item.family().equals(family)
                                    && item.row().history().isEmpty())
                            .toList());
                    Collections.shuffle(foreign, new Random(1));
                    for (int i = 0; i < Math.min(FOREIGN_QUESTIONS, foreign.size()); i++) {
                        Item<Example> host = own.get(i % own.size());
                        all.add(host.with(new Asked(
                                foreign.get(i).row().request().within(host.row().tags()), false)));
                    }
                });
        return all;
    }

    /** Only the last look counts, since a misspelt question is respelt before it is declined. */
    private RowSamples topic(Item<Asked> item, Lesson.Recorder recorder) {
        return RowSamples.of(
                item,
                recorder.record(() -> asker.apply(item.family(), item.row().request())).unfitted().stream()
                        .reduce((earlier, last) -> last)
                        .map(seen ->
                                RowSamples.Sample.of(seen.signals(), item.row().isOnTopic()))
                        .stream()
                        .toList());
    }

    /** Two questions are taken to be one gap when the same document answers them. */
    private RowSamples neighbours(Item<Example> item, Lesson.Recorder recorder) {
        List<Example> later = questions.stream()
                .dropWhile(other -> !other.equals(item))
                .skip(1)
                .filter(other -> !other.isHeldOut()
                        && other.set().equals(item.set())
                        && !item.row().sources().isEmpty()
                        && !other.row().sources().isEmpty())
                .limit(NEIGHBOURS)
                .map(Item::row)
                .toList();
        List<float[]> vectors = embedder.embedQueries(
                Stream.concat(Stream.of(item.row()), later.stream())
                        .map(row -> requireNonNull(row.question()))
                        .toList(),
                Priority.ANSWER);
        return RowSamples.of(
                item,
                IntStream.range(0, later.size())
                        .mapToObj(i -> RowSamples.Sample.of(
                                Signals.similarity(Vectors.cosine(vectors.get(0), vectors.get(i + 1))),
                                !Collections.disjoint(
                                        item.row().sources(), later.get(i).sources())))
                        .toList());
    }

    @Override
    public Measured measure(Item<Example> item) {
        Example example = item.row();
        Inquiry inquiry = ask(item);
        Outcome outcome = requireNonNull(inquiry.outcome());
        boolean right = inquiry.isAnswered() && isRight(example, outcome.text(), outcome.cited());
        Map<String, Boolean> outcomes = new HashMap<>();
        if (example.isUnanswerable()) {
            outcomes.put(Figures.DECLINED, !inquiry.isAnswered());
        } else {
            List<Passage> found =
                    inquiry.search().hits().stream().map(Hit::passage).toList();
            outcomes.put(Figures.RIGHT, right);
            outcomes.put(
                    Figures.FOUND,
                    example.mustContain().isEmpty()
                            ? found.stream().anyMatch(example::isSource)
                            : example.missingFrom(
                                            found.stream().map(Passage::titled).collect(joining("\n")))
                                    .isEmpty());
        }
        if (inquiry.isAnswered()) {
            outcomes.put(Figures.WRONG, !right);
        }
        boolean mistaken = example.isUnanswerable() ? inquiry.isAnswered() : !right;
        return new Measured(
                outcomes,
                inquiry.isAnswered() ? Words.count(outcome.text()) : null,
                mistaken ? Map.of("answer", outcome.text(), "trace", inquiry.trace()) : null);
    }

    private Inquiry ask(Item<Example> item) {
        return asker.apply(item.family(), item.row().request());
    }

    @Override
    public String table(Map<String, List<Measured>> bySet) {
        return Figures.ofAnswers(bySet);
    }
}
