/** Putting, deleting and listing documents, and keeping the records and the index in step with their sources. */
@NullMarked
package dev.plumbline.documents;

import org.jspecify.annotations.NullMarked;
