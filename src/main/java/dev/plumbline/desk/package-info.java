/** Where owners correct what went wrong: their inbox, and the regression set that comes of it. */
@NullMarked
package dev.plumbline.desk;

import org.jspecify.annotations.NullMarked;
