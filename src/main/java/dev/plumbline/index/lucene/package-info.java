/** The embedded search index. */
@NullMarked
package dev.plumbline.index.lucene;

import org.jspecify.annotations.NullMarked;
