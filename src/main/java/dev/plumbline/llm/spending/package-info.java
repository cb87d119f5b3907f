/** The limit on what the LLMs may spend in a day. */
@NullMarked
package dev.plumbline.llm.spending;

import org.jspecify.annotations.NullMarked;
