/** Finds statements that conflict, near copies, and old documents that still answer. */
@NullMarked
package dev.plumbline.findings;

import org.jspecify.annotations.NullMarked;
