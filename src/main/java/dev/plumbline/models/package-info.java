/** The roles of the local models, their manifests, and the scheduler that they share. */
@NullMarked
package dev.plumbline.models;

import org.jspecify.annotations.NullMarked;
