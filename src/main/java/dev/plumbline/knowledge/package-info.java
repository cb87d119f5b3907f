/** Reading documents, cutting them into chunks, and keeping the records in step with the corpus folder. */
@NullMarked
package dev.plumbline.knowledge;

import org.jspecify.annotations.NullMarked;
