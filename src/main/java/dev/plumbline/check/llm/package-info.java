/** The LLM as a judge, and the choice of a judge for each job. */
@NullMarked
package dev.plumbline.check.llm;

import org.jspecify.annotations.NullMarked;
