/** Passages, sentences, words and tabular files. */
@NullMarked
package dev.plumbline.text;

import org.jspecify.annotations.NullMarked;
