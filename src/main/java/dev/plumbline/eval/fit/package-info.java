/** Fitting every decision's weights and threshold on labelled data, and measuring them on rows that were left out. */
@NullMarked
package dev.plumbline.eval.fit;

import org.jspecify.annotations.NullMarked;
