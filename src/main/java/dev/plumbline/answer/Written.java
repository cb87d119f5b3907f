package dev.plumbline.answer;

import org.jspecify.annotations.Nullable;

/**
 * What a writer came back with.
 *
 * @param text with citation marks; empty when the writer declined
 * @param proposal the next query to try; empty when an LLM was called and gave none
 */
public record Written(
        String text, @Nullable String proposal, @Nullable String note) {

    public boolean isDecline() {
        return text.isEmpty();
    }
}
