package dev.plumbline.audit;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What people said of an answer. An unhelpful answer need not be hallucinated, so the two are kept apart.
 *
 * @param about the text that {@code hallucinated} describes: the delivered "answer", or the first "draft"
 * @param labels every reviewer's, oldest first; {@code hallucinated} and {@code about} are those of the latest
 */
public record Feedback(
        @Nullable Boolean helpful,
        @Nullable Boolean hallucinated,
        @Nullable String about,
        @Nullable String comment,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Label> labels) {
    static final Feedback NONE = new Feedback(null, null, null, null, List.of());
    static final String DRAFT = "draft";
    static final String ANSWER = "answer";
    private static final int LONGEST_COMMENT = 4000;

    /** The reviewer's name is empty for one who has none, or when callers are not named. */
    public record Label(String reviewer, String about, boolean hallucinated, Instant time) {}

    public static Feedback parse(Fields body, Status status) {
        String about = requireNonNullElse(body.text("about"), status == Status.ANSWERED ? ANSWER : DRAFT);
        String comment = body.text("comment", LONGEST_COMMENT);
        requireAbout(about);

        if (!body.has("helpful") && !body.has("hallucinated") && comment == null) {
            throw Problem.invalid(
                    "The feedback is empty. Send \"helpful\" or \"hallucinated\" as true or false, or a \"comment\".");
        }
        return new Feedback(
                body.flag("helpful"),
                body.flag("hallucinated"),
                body.has("hallucinated") ? about : null,
                comment,
                List.of());
    }

    static void requireAbout(String about) {
        if (!about.equals(ANSWER) && !about.equals(DRAFT)) {
            throw Problem.invalid("\"about\" must be \"answer\" or \"draft\".");
        }
    }

    Feedback withoutComment() {
        return new Feedback(helpful, hallucinated, about, null, labels);
    }
}
