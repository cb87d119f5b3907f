package dev.plumbline.answer;

import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Passage;

/**
 * The words of a passage that come nearest to answering one part of a question.
 *
 * @param estimate of its being the right answer
 */
public record Quote(int part, Passage passage, String text, Estimate estimate) {}
