/** The Spring contexts, their settings, and the choice of each replaceable part. */
@NullMarked
package dev.plumbline.app;

import org.jspecify.annotations.NullMarked;
