/** Where documents come from: the corpus folder, uploads and web pages. */
@NullMarked
package dev.plumbline.documents.sources;

import org.jspecify.annotations.NullMarked;
