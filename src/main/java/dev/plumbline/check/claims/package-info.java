/** Finding the claims of an answer. */
@NullMarked
package dev.plumbline.check.claims;

import org.jspecify.annotations.NullMarked;
