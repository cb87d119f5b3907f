/** Chooses a reader for a file, and reads the text formats and the files that hold other files. */
@NullMarked
package dev.plumbline.documents.formats;

import org.jspecify.annotations.NullMarked;
