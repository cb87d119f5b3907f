/** A run's files and summaries, its comparison with another run, and its quality gate. */
@NullMarked
package dev.plumbline.eval.report;

import org.jspecify.annotations.NullMarked;
