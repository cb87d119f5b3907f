/** Gives a document's table types, and runs an LLM's query on it in a sandbox. */
@NullMarked
package dev.plumbline.tabular.query;

import org.jspecify.annotations.NullMarked;
