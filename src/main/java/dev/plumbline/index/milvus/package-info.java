/** The search index in Milvus. */
@NullMarked
package dev.plumbline.index.milvus;

import org.jspecify.annotations.NullMarked;
