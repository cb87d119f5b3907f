/** Recorded answers, the outbox behind the wire tap, and erasure. */
@NullMarked
package dev.plumbline.records;

import org.jspecify.annotations.NullMarked;
