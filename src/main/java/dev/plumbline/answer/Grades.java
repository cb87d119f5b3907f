package dev.plumbline.answer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A grader's marks, one for each hit in order. Zero and above passes.
 *
 * @param proposal the next query, from a grader that is an LLM
 */
record Grades(String grader, List<Double> marks, @Nullable String proposal) {}
