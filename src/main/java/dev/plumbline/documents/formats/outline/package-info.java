/** What every reader makes: headings, paragraphs, lists, tables and code. And the chunker, which cuts them into passages. */
@NullMarked
package dev.plumbline.documents.formats.outline;

import org.jspecify.annotations.NullMarked;
