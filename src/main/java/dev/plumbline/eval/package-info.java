/** Measuring answers against a data set, and the judge against people. */
@NullMarked
package dev.plumbline.eval;

import org.jspecify.annotations.NullMarked;
