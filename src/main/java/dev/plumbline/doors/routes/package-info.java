/** The door for the Camel routes that users write. */
@NullMarked
package dev.plumbline.doors.routes;

import org.jspecify.annotations.NullMarked;
