package dev.plumbline.check;

import dev.plumbline.base.Problem;
import dev.plumbline.models.LocalModels;
import dev.plumbline.tabular.Row;
import dev.plumbline.text.Layout;
import java.util.List;
import org.springframework.stereotype.Component;

/** The first step of the check routes, which holds every endpoint to the same limits. */
@Component("checkLimits")
public class CheckLimits {
    private static final int MOST_SENTENCES = 1000;
    private static final int LONGEST_ANSWER = 200_000;
    private static final int MOST_CONTEXTS = 100_000;
    public static final int MOST_ROWS = 1000;

    public static final String ANSWER_LIMIT =
            "the limit is " + MOST_SENTENCES + " sentences and " + LONGEST_ANSWER + " characters";

    private final LocalModels models;

    CheckLimits(LocalModels models) {
        this.models = models;
    }

    public CheckRequest admit(CheckRequest request) {
        requireModels();
        return requireSize(request);
    }

    public List<Row> admitBatch(List<Row> rows) {
        requireModels();
        if (rows.size() > MOST_ROWS) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The batch has more than the limit of " + MOST_ROWS
                            + " rows. Split it, or use \"plumbline check\".");
        }
        return rows;
    }

    public static CheckRequest requireSize(CheckRequest request) {
        if (isTooLong(request.answer())) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The answer has too many claims to check at once: " + ANSWER_LIMIT + ". Split it.");
        }

        if (request.passages().size() > MOST_CONTEXTS) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "There are more than the limit of " + MOST_CONTEXTS
                            + " contexts. Send those that bear on the answer.");
        }
        return request;
    }

    public static boolean isTooLong(String answer) {
        return answer.length() > LONGEST_ANSWER || Layout.of(answer).size() > MOST_SENTENCES;
    }

    private void requireModels() {
        if (!models.isSettled()) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "Plumbline is not ready yet (downloading and loading the models). Try again once /actuator/health/readiness is UP.");
        }
    }
}
