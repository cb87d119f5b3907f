/** The small models that run in the JVM, their download, and the scheduler that they share. */
@NullMarked
package dev.plumbline.models;

import org.jspecify.annotations.NullMarked;
