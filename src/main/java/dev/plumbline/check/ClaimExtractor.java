package dev.plumbline.check;

import org.jspecify.annotations.Nullable;

/** Finds what an answer asserts. */
@FunctionalInterface
public interface ClaimExtractor {

    /** The question, if there is one, gives a "Yes" or a "No" its meaning. */
    Extraction extract(String answer, @Nullable String question);
}
