/** Comparing the judge with people's labels. */
@NullMarked
package dev.plumbline.eval.calibrate;

import org.jspecify.annotations.NullMarked;
