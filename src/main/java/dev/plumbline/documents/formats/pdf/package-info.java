/** Reads PDF files and scans. */
@NullMarked
package dev.plumbline.documents.formats.pdf;

import org.jspecify.annotations.NullMarked;
