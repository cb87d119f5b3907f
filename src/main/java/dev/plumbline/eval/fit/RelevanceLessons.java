package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Decision;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Learns from labelled answers whether an answer is about what was asked. */
final class RelevanceLessons {

    private RelevanceLessons() {}

    static List<Lesson> of(List<Item<LabelledData.LabelledAnswer>> drafts, AnswerRelevance relevance) {
        return Stream.of(ModelRole.EMBEDDER, ModelRole.RERANKER, ModelRole.READER)
                .map(role -> Lesson.of(
                        Decision.RESOLVES,
                        role,
                        Threshold.recall(0.97),
                        ownAndOtherAnswers(drafts),
                        (item, recorder) -> sample(item, recorder, relevance)))
                .toList();
    }

    private record Answers(String question, String own, String other) {}

    /** For each question one faithful answer, and the answer to the next question, which in a conversation is on a near subject. */
    private static List<Item<Answers>> ownAndOtherAnswers(List<Item<LabelledData.LabelledAnswer>> drafts) {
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

    private static RowSamples sample(Item<Answers> item, Lesson.Recorder recorder, AnswerRelevance relevance) {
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
}
