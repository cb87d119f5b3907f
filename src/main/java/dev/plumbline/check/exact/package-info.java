/** What code can tell without a model: shared words, figures and quotes. */
@NullMarked
package dev.plumbline.check.exact;

import org.jspecify.annotations.NullMarked;
