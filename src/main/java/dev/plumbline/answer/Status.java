package dev.plumbline.answer;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.text.Notices;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** How a question ended, with the text of each way of declining. */
public enum Status {
    ANSWERED(""),
    NOT_FOUND("The answer was not found in the documents."),
    OFF_TOPIC("This question is outside what the documents cover."),
    WITHHELD("An answer was drafted, but the documents do not support it, so it was withheld."),
    FAILED("The question could not be handled.");

    /** In the place of WITHHELD's text, when the judge gave no verdict. */
    public static final String UNCHECKED =
            "An answer was drafted, but it could not be checked, so all of it was left out. Try again.";

    /** How the reply to a greeting begins. Its status is OFF_TOPIC. */
    public static final String INTRODUCTION = "I answer questions from the documents here, and show my sources.";

    public final String text;

    Status(String text) {
        this.text = text;
    }

    /** The decline that the text announces, if it is one of Plumbline's own. */
    public static Optional<Status> announcedBy(String answer) {
        if (isIntroduction(answer)) {
            return Optional.of(OFF_TOPIC);
        }
        return Notices.wordings(UNCHECKED).anyMatch(answer::equals)
                ? Optional.of(WITHHELD)
                : Arrays.stream(values())
                        .filter(status -> status != ANSWERED
                                && Notices.wordings(status.text).anyMatch(answer.strip()::equals))
                        .findFirst();
    }

    public static boolean isIntroduction(String answer) {
        return Notices.wordings(INTRODUCTION).anyMatch(answer::startsWith);
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
