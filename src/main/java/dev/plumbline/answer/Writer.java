package dev.plumbline.answer;

import dev.plumbline.llm.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Drafts an answer from the passages that passed grading. */
@FunctionalInterface
public interface Writer {
    /**
     * A draft, or a decline.
     *
     * @param text with citation marks; empty when the writer declined
     * @param proposal the next query to try; empty when an LLM was called and gave none
     */
    record Written(
            String text,
            @Nullable String proposal,
            @Nullable String note) {
        public boolean isDecline() {
            return text.isEmpty();
        }
    }

    Written write(Inquiry inquiry, Budget budget);

    /** Only then is a draft with failed claims sent back. */
    default boolean canRepair() {
        return false;
    }

    /** Writes the latest draft again, without its faults. */
    default Written repair(Inquiry inquiry, List<String> faults, Budget budget) {
        return new Written("", null, null);
    }

    /** For the trace and the audit record. */
    default String name() {
        return "custom";
    }
}
