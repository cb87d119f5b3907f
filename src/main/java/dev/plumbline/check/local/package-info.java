/** Judging claims and relevance with the local models. */
@NullMarked
package dev.plumbline.check.local;

import org.jspecify.annotations.NullMarked;
