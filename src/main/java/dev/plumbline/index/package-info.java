/** Finding passages: the chunks on record, the search index derived from them, and hybrid retrieval. */
@NullMarked
package dev.plumbline.index;

import org.jspecify.annotations.NullMarked;
