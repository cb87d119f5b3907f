/** Splitting an answer into claims, and judging each against its sources. */
@NullMarked
package dev.plumbline.check;

import org.jspecify.annotations.NullMarked;
