package dev.plumbline.eval;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.answer.Status;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a pipeline to blame for a row, with what usually mends it. */
public enum Stage {
    RETRIEVAL(
            "The passage with the answer was not found. Check that its document is indexed, then try more candidates (plumbline.index.candidates), more passages or another chunk size."),
    GRADING(
            "A question was declined though its answer was found, or answered though it has none. An LLM as the writer or grader tells the two apart better than the local reader."),
    GENERATION(
            "The passages held the answer, but the text missed it or went beyond them. Try an LLM, a stronger one, or another prompt."),
    CHECKING(
            "The gate withheld a draft. Read its claims; if they were sound, choose the threshold with \"plumbline calibrate\".");

    final String advice;

    Stage(String advice) {
        this.advice = advice;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    static @Nullable Stage atFault(Status status, Map<String, Score> scores) {
        Function<Metric, Optional<Double>> value =
                metric -> Optional.ofNullable(scores.get(metric.label())).map(Score::value);
        Predicate<Metric> low =
                metric -> value.apply(metric).filter(score -> score < 0.5).isPresent();
        if (low.test(Metric.RIGHT_ABSTENTIONS)) {
            return GRADING;
        }
        boolean refused = value.apply(Metric.OVER_REFUSALS).orElse(0.0) == 1;
        boolean missed =
                low.test(value.apply(Metric.CORRECTNESS).isPresent() ? Metric.CORRECTNESS : Metric.ANSWER_RELEVANCE);
        if (!refused && !missed) {
            return low.test(Metric.GROUNDEDNESS) ? GENERATION : null;
        }
        boolean notFound = Stream.of(
                        Metric.CONTEXT_RECALL, Metric.ANSWER_IN_PASSAGES, Metric.HIT_RATE, Metric.RETRIEVAL_RELEVANCE)
                .filter(metric -> value.apply(metric).isPresent())
                .findFirst()
                .filter(low)
                .isPresent();
        return notFound ? RETRIEVAL : status == Status.WITHHELD ? CHECKING : refused ? GRADING : GENERATION;
    }
}
