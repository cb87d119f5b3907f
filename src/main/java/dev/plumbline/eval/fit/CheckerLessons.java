package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Support;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Decision;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The decisions that are learnt from labelled answers, and the checker's figures on them. */
final class CheckerLessons implements Curriculum<LabelledData.LabelledAnswer> {
    /** The share of claims that the reader is asked about. It trades time for accuracy. */
    private static final double REREAD = 0.3;

    private final List<Item<LabelledData.LabelledAnswer>> drafts;
    private final ClaimChecker checker;
    private final AnswerRelevance relevance;

    CheckerLessons(List<Item<LabelledData.LabelledAnswer>> drafts, ClaimChecker checker, AnswerRelevance relevance) {
        this.drafts = drafts;
        this.checker = checker;
        this.relevance = relevance;
    }

    @Override
    public List<Item<LabelledData.LabelledAnswer>> items() {
        return drafts;
    }

    @Override
    public List<Lesson> lessons() {
        List<Lesson> lessons = new ArrayList<>(List.of(
                Lesson.of(Decision.DOUBTFUL, ModelRole.ENTAILMENT, Threshold.passing(REREAD), drafts, this::claims),
                Lesson.of(
                        Decision.UNSUPPORTED,
                        ModelRole.ENTAILMENT,
                        Threshold.bestBalancedAccuracy(),
                        drafts,
                        this::claims),
                Lesson.of(
                        Decision.UNSUPPORTED,
                        ModelRole.READER,
                        Threshold.bestBalancedAccuracy(),
                        drafts,
                        this::claims)));
        Stream.of(ModelRole.EMBEDDER, ModelRole.RERANKER, ModelRole.READER)
                .forEach(role -> lessons.add(Lesson.of(
                        Decision.RESOLVES, role, Threshold.recall(0.97), ownAndOtherAnswers(), this::relevance)));
        return lessons;
    }

    /** A claim is faulty if it overlaps a marked fault. Without marks, some claim of a faulty answer is. */
    private RowSamples claims(Item<LabelledData.LabelledAnswer> item, Lesson.Recorder recorder) {
        LabelledData.LabelledAnswer draft = item.row();
        Trials.Recorded<Boolean> run = recorder.record(() -> isFlagged(check(draft)));
        List<RowSamples.Sample> samples;
        if (draft.isFaulty() && draft.faults().isEmpty()) {
            samples = run.result() || run.unfitted().isEmpty()
                    ? List.of()
                    : List.of(new RowSamples.Sample(
                            run.unfitted().stream()
                                    .map(seen -> seen.signals().values())
                                    .toList(),
                            true));
        } else {
            samples = run.unfitted().stream()
                    .map(seen -> RowSamples.Sample.of(seen.signals(), overlapsAFault((Claim) seen.subject(), draft)))
                    .toList();
        }
        return new RowSamples(item, samples, draft.isFaulty(), run.result());
    }

    private static boolean overlapsAFault(Claim claim, LabelledData.LabelledAnswer draft) {
        String answer = draft.request().answer();
        return draft.faults().stream()
                .anyMatch(fault -> fault.start()
                                < answer.codePointCount(0, claim.span().end())
                        && fault.end() > answer.codePointCount(0, claim.span().start()));
    }

    private record Answers(String question, String own, String other) {}

    /** For each question one faithful answer, and the answer to the next question, which in a conversation is on a near subject. */
    private List<Item<Answers>> ownAndOtherAnswers() {
        Set<String> asked = new HashSet<>();
        List<Item<LabelledData.LabelledAnswer>> faithful = drafts.stream()
                .filter(item -> !item.isHeldOut()
                        && !item.row().isFaulty()
                        && item.row().request().question() != null
                        && asked.add(item.row().request().question()))
                .toList();
        return IntStream.range(0, faithful.size())
                .mapToObj(i -> {
                    CheckRequest own = faithful.get(i).row().request();
                    return faithful.get(i)
                            .with(new Answers(
                                    requireNonNull(own.question()),
                                    own.answer(),
                                    faithful.get((i + 1) % faithful.size())
                                            .row()
                                            .request()
                                            .answer()));
                })
                .toList();
    }

    private RowSamples relevance(Item<Answers> item, Lesson.Recorder recorder) {
        Answers answers = item.row();
        Trials.Recorded<List<Double>> run = recorder.record(() -> Stream.of(answers.own(), answers.other())
                .map(answer -> relevance.score(answers.question(), answer, List.of(), Priority.ANSWER))
                .toList());
        return RowSamples.of(
                item,
                run.unfitted().stream()
                        .map(seen -> RowSamples.Sample.of(
                                seen.signals(), seen.subject().equals(answers.own())))
                        .toList());
    }

    @Override
    public Measured measure(Item<LabelledData.LabelledAnswer> item) {
        Check check = check(item.row());
        boolean flagged = isFlagged(check);
        return new Measured(
                item.row().isFaulty() ? Map.of(Figures.CAUGHT, flagged) : Map.of(Figures.CLEAN_FLAGGED, flagged),
                null,
                flagged != item.row().isFaulty() ? check : null);
    }

    private Check check(LabelledData.LabelledAnswer draft) {
        return checker.check(draft.request(), Priority.ANSWER);
    }

    /** As the gate does: one claim that is not supported is enough. */
    private static boolean isFlagged(Check check) {
        return check.claims().stream().anyMatch(claim -> claim.support() != Support.SUPPORTED);
    }
}
