/** Turning the models' raw outputs into chances and decisions, by the regressions in their manifests. */
@NullMarked
package dev.plumbline.models.calibration;

import org.jspecify.annotations.NullMarked;
