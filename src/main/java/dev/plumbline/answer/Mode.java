package dev.plumbline.answer;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** GATE checks an answer before it is delivered; OBSERVE delivers at once and only judges afterwards. */
public enum Mode {
    GATE,
    OBSERVE;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
