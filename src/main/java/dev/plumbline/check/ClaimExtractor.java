package dev.plumbline.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what an answer asserts. */
@FunctionalInterface
public interface ClaimExtractor {
    /** Returns the claims in the order of the answer. The question, if there is one, gives a bare "Yes" its meaning. */
    List<Claim> extract(String answer, @Nullable String question);
}
