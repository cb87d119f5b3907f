package dev.plumbline.answer;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a question ended, with the text of each way of declining. */
public enum Status {
    ANSWERED(""),
    NOT_FOUND("The answer was not found in the documents."),
    OFF_TOPIC("This question is outside what the documents cover."),
    WITHHELD("An answer was drafted, but the documents do not support it, so it was withheld."),
    FAILED("The question could not be handled.");

    final String text;

    Status(String text) {
        this.text = text;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
