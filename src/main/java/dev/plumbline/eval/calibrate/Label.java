package dev.plumbline.eval.calibrate;

import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.tabular.Rows;
import dev.plumbline.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An answer that a person has judged.
 *
 * @param hallucinated null when the cell is blank
 */
public record Label(
        int row,
        @Nullable String id,
        CheckRequest request,
        @Nullable Boolean hallucinated) {
    private static final List<String> HALLUCINATED = List.of("hallucinated", "is_hallucinated", "hallucination");

    public static List<Label> read(byte[] bytes) {
        List<Label> labels = Rows.readAll(
                bytes,
                List.of(CheckRequest.ANSWER, CheckRequest.CONTEXTS, HALLUCINATED),
                row -> new Label(
                        row.number(),
                        row.filled(List.of("id")).orElse(null),
                        CheckLimits.requireSize(CheckRequest.of(row)),
                        row.flag(HALLUCINATED).orElse(null)));
        if (labels.stream().allMatch(label -> label.hallucinated() == null)) {
            throw Problem.invalid("No row has a label. Put yes or no in a column named \"hallucinated\".");
        }
        return labels;
    }

    boolean isUsable() {
        return hallucinated != null && !Words.isBlank(request.answer());
    }

    boolean isHallucinated() {
        return Boolean.TRUE.equals(hallucinated);
    }
}
