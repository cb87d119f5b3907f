/** Checking an answer against its sources, claim by claim. */
@NullMarked
package dev.plumbline.check;

import org.jspecify.annotations.NullMarked;
