package dev.plumbline.check;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the sources say about a claim. UNCHECKED means that the check failed, not the claim. */
public enum Support {
    SUPPORTED,
    CONTRADICTED,
    UNSUPPORTED,
    UNCHECKED;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
