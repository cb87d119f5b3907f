/** The LLM as a writer, a grader and a rewriter. */
@NullMarked
package dev.plumbline.answer.llm;

import org.jspecify.annotations.NullMarked;
