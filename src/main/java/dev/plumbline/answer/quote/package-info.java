/** Answering with no LLM, by quoting sections. */
@NullMarked
package dev.plumbline.answer.quote;

import org.jspecify.annotations.NullMarked;
