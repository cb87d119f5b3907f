/** Metrics, traces and the log of answers. All three listen to the events that the other features publish. */
@NullMarked
package dev.plumbline.telemetry;

import org.jspecify.annotations.NullMarked;
