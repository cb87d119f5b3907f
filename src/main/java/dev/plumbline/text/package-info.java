/** Passages, spans, and the layout of a text. */
@NullMarked
package dev.plumbline.text;

import org.jspecify.annotations.NullMarked;
