/** Asking the questions of a data set, and scoring the answers. */
@NullMarked
package dev.plumbline.eval.run;

import org.jspecify.annotations.NullMarked;
