/** The local models on ONNX Runtime: a graph for each architecture, and an adapter for each kind of model. */
@NullMarked
package dev.plumbline.models.onnx;

import org.jspecify.annotations.NullMarked;
