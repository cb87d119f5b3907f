/** Judging claims with an LLM. */
@NullMarked
package dev.plumbline.check.llm;

import org.jspecify.annotations.NullMarked;
