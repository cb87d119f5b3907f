package dev.plumbline.check;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What was found of one claim.
 *
 * @param evidence the lines that support or contradict it
 * @param rivals lines of other documents that say otherwise, although it is supported
 * @param risk the chance that it is not supported; null when it is unchecked
 */
public record Verdict(
        Support support,
        String reason,
        List<Line> evidence,
        List<Line> rivals,
        @Nullable Double risk,
        By by) {

    /** Who decided: code, a local model, or an LLM. */
    public enum By {
        CODE,
        MODEL,
        LLM;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Verdict {
        if (support == Support.SUPPORTED && evidence.isEmpty()) {
            throw new IllegalArgumentException("a supported claim must quote at least one line");
        }
    }

    /** A verdict with no degrees, as code and an LLM give it. */
    public static Verdict certain(Support support, String reason, List<Line> evidence, By by) {
        return new Verdict(support, reason, evidence, List.of(), support.isFailure() ? 1.0 : 0.0, by);
    }

    public static Verdict quoted(List<Line> lines) {
        return certain(Support.SUPPORTED, "the source says this word for word", lines, By.CODE);
    }

    public static Verdict unchecked(String reason, By by) {
        return new Verdict(Support.UNCHECKED, reason, List.of(), List.of(), null, by);
    }

    public Verdict disputedBy(List<Line> others) {
        return new Verdict(support, reason, evidence, others, risk, by);
    }

    public boolean isSupported() {
        return support == Support.SUPPORTED;
    }
}
