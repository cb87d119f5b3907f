/** The large language models: which one plays each role, their prompts, and the one route that calls them. */
@NullMarked
package dev.plumbline.llm;

import org.jspecify.annotations.NullMarked;
