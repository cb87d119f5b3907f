package dev.plumbline.check;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the sources say about a claim. UNCHECKED means that the check failed, not the claim. */
public enum Support {
    SUPPORTED,
    CONTRADICTED,
    UNSUPPORTED,
    UNCHECKED,

    /** For words that assert nothing, such as "I hope this helps". Callers see them as {@link Ignored}. */
    NO_CLAIM;

    public boolean isFailure() {
        return this == CONTRADICTED || this == UNSUPPORTED;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
