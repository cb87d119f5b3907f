/** What code and the local models can tell of a claim. */
@NullMarked
package dev.plumbline.check.local;

import org.jspecify.annotations.NullMarked;
