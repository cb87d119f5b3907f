package dev.plumbline.check;

import dev.plumbline.text.Span;
import java.util.List;

/**
 * What an answer asserts, and what it says beside that.
 *
 * @param claims in the order of the answer
 * @param ignored the sentences, and parts of sentences, that assert nothing
 * @param unanswered what the answer says the sources do not cover
 */
public record Extraction(List<Claim> claims, List<Span> ignored, List<String> unanswered) {}
