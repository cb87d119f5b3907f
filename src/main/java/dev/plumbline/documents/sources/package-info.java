/** Where documents come from: the corpus folder, uploads, web pages, and the sources that the settings name. */
@NullMarked
package dev.plumbline.documents.sources;

import org.jspecify.annotations.NullMarked;
