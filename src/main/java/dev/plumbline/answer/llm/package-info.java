/** Planning, grading and writing with an LLM. */
@NullMarked
package dev.plumbline.answer.llm;

import org.jspecify.annotations.NullMarked;
