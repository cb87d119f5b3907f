/** Who is calling, and which documents they may read. */
@NullMarked
package dev.plumbline.access;

import org.jspecify.annotations.NullMarked;
