/** The data folder and the database in it. */
@NullMarked
package dev.plumbline.db;

import org.jspecify.annotations.NullMarked;
