/** Long tables, kept whole beside their chunks. */
@NullMarked
package dev.plumbline.index.tables;

import org.jspecify.annotations.NullMarked;
