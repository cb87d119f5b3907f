package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.quote.RelevanceGrader;
import dev.plumbline.answer.quote.Skim;
import dev.plumbline.answer.steps.WriterEvidence;
import dev.plumbline.eval.Example;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Plan;
import java.time.Duration;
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

    /** The share of right answers that the judge may fail. */
    private static final double FAILED_THOUGH_RIGHT = 0.12;

    private final List<Item<Example>> questions;
    private final Fit.Product product;

    AnswerLessons(List<Item<Example>> questions, Fit.Product product) {
        this.questions = questions;
        this.product = product;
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
            lessons.add(Lesson.of(Decision.ON_TOPIC, role, Threshold.recall(0.98), ownAndForeign(), this::topic));
            lessons.add(Lesson.of(
                    Decision.RELEVANT,
                    role,
                    Threshold.recall(role == ModelRole.EMBEDDER ? 0.95 : 0.98),
                    answerable,
                    this::relevant));
        }
        for (ModelRole role : List.of(ModelRole.EMBEDDER, ModelRole.RERANKER, ModelRole.EXTRACTOR, ModelRole.READER)) {
            if (role != ModelRole.READER) {
                lessons.add(Lesson.of(
                        Decision.WORTH_READING,
                        role,
                        Threshold.recall(0.97),
                        answerable,
                        labelling(AnswerLessons::skim)));
                lessons.add(Lesson.of(
                        Decision.SENTENCE, role, Threshold.recall(0.97), spelt, labelling(AnswerLessons::sentence)));
            }
            lessons.add(Lesson.of(Decision.CHOICE, role, Threshold.none(), answerable, labelling(AnswerLessons::read)));
            lessons.add(
                    Lesson.of(Decision.QUOTE, role, Threshold.bestF1(), questions, labelling(AnswerLessons::choice)));
        }
        lessons.add(Lesson.of(
                Decision.MISSES,
                ModelRole.READER,
                Threshold.falseAlarms(FAILED_THOUGH_RIGHT),
                questions,
                this::secondLook));
        return lessons;
    }

    /** The label of a subject; empty leaves it out. A subject that comes again after a rewrite counts once. */
    private BiFunction<Item<Example>, Lesson.Recorder, RowSamples> labelling(
            BiFunction<Example, Object, Optional<Boolean>> label) {
        return (item, recorder) ->
                labelled(item, recorder.record(() -> ask(item)).unfitted(), label);
    }

    private static RowSamples labelled(
            Item<Example> item,
            List<Trials.Observation> observations,
            BiFunction<Example, Object, Optional<Boolean>> label) {
        Set<Object> subjects = new HashSet<>();
        return new RowSamples(
                item,
                observations.stream()
                        .filter(seen -> subjects.add(seen.subject()))
                        .flatMap(seen -> label
                                .apply(item.row(), seen.subject())
                                .map(holds -> RowSamples.Sample.of(seen.signals(), holds))
                                .stream())
                        .toList(),
                !item.row().isUnanswerable(),
                false);
    }

    private static Optional<Boolean> passage(Example example, Object subject) {
        return Optional.of(helps(example, (Passage) subject));
    }

    /** Quoting makes no use of this decision, so the hits are put to the grader that an LLM would have. */
    private RowSamples relevant(Item<Example> item, Lesson.Recorder recorder) {
        return labelled(item, recorder.record(() -> forAWriter(ask(item, 0))).unfitted(), AnswerLessons::passage);
    }

    private List<Passage> forAWriter(Inquiry searched) {
        Search search = searched.search();
        return search.hits().isEmpty()
                ? List.of()
                : WriterEvidence.of(
                                new RelevanceGrader(product.calibration())
                                        .grade(searched, Budget.of(Duration.ofHours(1)))
                                        .passed(search.hits()),
                                search)
                        .stream()
                        .map(graded -> graded.hit().passage())
                        .toList();
    }

    private RowSamples secondLook(Item<Example> item, Lesson.Recorder recorder) {
        Trials.Recorded<Inquiry> run = recorder.record(() -> {
            Inquiry inquiry = ask(item);
            if (inquiry.isAnswered()) {
                failsTheJudge(inquiry);
            }
            return inquiry;
        });
        return labelled(item, run.unfitted(), (example, answer) -> Optional.of(!isRight(example, run.result())));
    }

    private boolean failsTheJudge(Inquiry answered) {
        Outcome outcome = requireNonNull(answered.outcome());
        return product.secondLook()
                        .score(answered.search().queries().get(0), outcome.text(), outcome.cited(), Priority.ANSWER)
                < 0.5;
    }

    private static Optional<Boolean> skim(Example example, Object subject) {
        return Optional.of(helps(example, ((Skim) subject).hit().focus()));
    }

    private static Optional<Boolean> sentence(Example example, Object subject) {
        Skim.Piece piece = (Skim.Piece) subject;
        return helps(example, piece.skim().hit().focus())
                ? Optional.of(example.isPartlyIn(piece.unit().plain()))
                : Optional.empty();
    }

    private static Optional<Boolean> read(Example example, Object subject) {
        return choice(example, new Skim.Choice(List.of((Skim.Read) subject)));
    }

    /** The quotes for one part of a question need hold only a part of the answer. */
    private static Optional<Boolean> choice(Example example, Object subject) {
        List<Skim.Read> reads = ((Skim.Choice) subject).reads();
        String text = reads.stream().map(Skim.Read::text).collect(joining("\n"));
        boolean forAPart = Plan.of(requireNonNull(example.question())).parts().size() > 1 && example.isPartlyIn(text);
        return Optional.of(forAPart
                || isRight(
                        example,
                        text,
                        reads.stream().map(read -> read.skim().hit().passage()).toList()));
    }

    private static boolean isRight(Example example, Inquiry inquiry) {
        Outcome outcome = requireNonNull(inquiry.outcome());
        return inquiry.isAnswered() && isRight(example, outcome.text(), outcome.cited());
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
                .map(item -> item.with(
                        new Asked(item.row().request(List.of()), !item.row().isOffTopic())))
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
                                foreign.get(i)
                                        .row()
                                        .request(List.of())
                                        .within(host.row().tags()),
                                false)));
                    }
                });
        return all;
    }

    /** Only the last look counts, since a misspelt question is respelt before it is declined. */
    private RowSamples topic(Item<Asked> item, Lesson.Recorder recorder) {
        return RowSamples.of(
                item,
                recorder
                        .record(() ->
                                product.asker().apply(item.family(), item.row().request()))
                        .unfitted()
                        .stream()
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
        List<float[]> vectors = product.embedder()
                .embedQueries(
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
        Inquiry once = ask(item, 0);
        Outcome outcome = requireNonNull(inquiry.outcome());
        boolean right = isRight(example, inquiry);
        Map<String, Boolean> outcomes = new HashMap<>();
        if (example.isUnanswerable()) {
            outcomes.put(Figures.DECLINED, !inquiry.isAnswered());
        } else {
            outcomes.put(Figures.RIGHT, right);
            outcomes.put(Figures.RIGHT_AT_ONCE, isRight(example, once));
            outcomes.put(Figures.FOUND, holdsTheAnswer(example, topFive(once)));
            outcomes.put(Figures.PROMPTED, holdsTheAnswer(example, forAWriter(once)));
            if (!example.history().isEmpty()) {
                outcomes.put(Figures.FOUND_WITH_HISTORY, holdsTheAnswer(example, topFive(once)));
                outcomes.put(
                        Figures.FOUND_WITHOUT_HISTORY,
                        holdsTheAnswer(
                                example,
                                topFive(product.asker()
                                        .apply(
                                                item.family(),
                                                example.request(List.of())
                                                        .after(List.of())
                                                        .rewriting(0)))));
            }
        }
        if (once.isAnswered()) {
            outcomes.put(Figures.WRONG_AT_ONCE, !isRight(example, once));
        }
        if (inquiry.isAnswered()) {
            outcomes.put(Figures.WRONG, !right);
            outcomes.put(right ? Figures.RIGHT_FAILED : Figures.WRONG_FAILED, failsTheJudge(inquiry));
        }
        boolean mistaken = example.isUnanswerable() ? inquiry.isAnswered() : !right;
        Double confidence = inquiry.confidence();
        return new Measured(
                outcomes,
                inquiry.isAnswered() ? Words.count(outcome.text()) : null,
                product.embedder().countTokens(Prompts.passages(forAWriter(once))),
                mistaken ? Map.of("answer", outcome.text(), "trace", inquiry.trace()) : null,
                confidence == null ? null : 1 - confidence,
                requireNonNullElse(example.type(), ""));
    }

    private static List<Passage> topFive(Inquiry inquiry) {
        return inquiry.search().hits().stream().limit(5).map(Hit::passage).toList();
    }

    private static boolean holdsTheAnswer(Example example, List<Passage> found) {
        return example.mustContain().isEmpty()
                ? found.stream().anyMatch(example::isSource)
                : example.missingFrom(found.stream().map(Passage::titled).collect(joining("\n")))
                        .isEmpty();
    }

    private Inquiry ask(Item<Example> item) {
        return product.asker().apply(item.family(), item.row().request(List.of()));
    }

    private Inquiry ask(Item<Example> item, int maxRewrites) {
        return product.asker()
                .apply(item.family(), item.row().request(List.of()).rewriting(maxRewrites));
    }

    @Override
    public String table(Map<String, List<Measured>> bySet) {
        return Figures.ofAnswers(bySet);
    }
}
