/** The command line, and the wiring of each command's Spring context. */
@NullMarked
package dev.plumbline.cli;

import org.jspecify.annotations.NullMarked;
