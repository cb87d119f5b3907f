/** Data sets, metrics and their results. */
@NullMarked
package dev.plumbline.eval;

import org.jspecify.annotations.NullMarked;
