/** Reading rows from CSV and JSON, and writing CSV. */
@NullMarked
package dev.plumbline.tabular;

import org.jspecify.annotations.NullMarked;
