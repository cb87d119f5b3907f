/** The search index in Qdrant. */
@NullMarked
package dev.plumbline.index.qdrant;

import org.jspecify.annotations.NullMarked;
