package dev.plumbline.answer;

import dev.plumbline.text.Passage;

/**
 * The words of a passage that come nearest to answering one part of a question.
 *
 * @param grade zero and above passes
 */
public record Quote(int part, Passage passage, String text, double grade) {}
