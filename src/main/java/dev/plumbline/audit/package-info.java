/** The judge behind the wire tap, and what the audit page shows: scores, labels, gaps and totals. */
@NullMarked
package dev.plumbline.audit;

import org.jspecify.annotations.NullMarked;
