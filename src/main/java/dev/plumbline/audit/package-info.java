/** Recorded answers, the outbox behind the wire tap, and the judge. */
@NullMarked
package dev.plumbline.audit;

import org.jspecify.annotations.NullMarked;
