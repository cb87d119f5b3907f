/** A reader for each file format, and the chunker. */
@NullMarked
package dev.plumbline.documents.formats;

import org.jspecify.annotations.NullMarked;
