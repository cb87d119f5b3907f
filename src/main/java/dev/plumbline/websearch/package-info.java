/** Searching the web when the documents are silent. Off unless configured. */
@NullMarked
package dev.plumbline.websearch;

import org.jspecify.annotations.NullMarked;
