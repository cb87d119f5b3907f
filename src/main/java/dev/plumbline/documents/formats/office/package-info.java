/** Reads the files of Word, Excel and PowerPoint. */
@NullMarked
package dev.plumbline.documents.formats.office;

import org.jspecify.annotations.NullMarked;
