package dev.plumbline.models.onnx;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxTensorLike;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Map;

/** Rounds a matrix of weights for integer arithmetic. The runtime could, but would need gigabytes while it loads. */
final class Quantizer {
    /** Seven bits a weight: with eight, the fast instruction of AVX2 overflows. */
    static final float LARGEST = 63;

    private Quantizer() {}

    /** From [outputs, inputs] floats, the tensors NAME.int8 of [inputs, outputs] and NAME.scale, with one scale an output. */
    static Map<String, OnnxTensorLike> derive(
            String name, FloatBuffer weights, int outputs, int inputs, OrtEnvironment runtime) throws OrtException {
        byte[] rounded = new byte[inputs * outputs];
        float[] scales = new float[outputs];
        float[] row = new float[inputs];
        for (int output = 0; output < outputs; output++) {
            weights.get(row);
            float largest = 1e-12f;
            for (float weight : row) {
                largest = Math.max(largest, Math.abs(weight));
            }
            scales[output] = largest / LARGEST;
            for (int input = 0; input < inputs; input++) {
                rounded[input * outputs + output] = (byte) Math.rint(row[input] / scales[output]);
            }
        }
        return Map.of(
                name + ".int8",
                OnnxTensor.createTensor(
                        runtime, ByteBuffer.wrap(rounded), new long[] {inputs, outputs}, OnnxJavaType.INT8),
                name + ".scale",
                OnnxTensor.createTensor(runtime, FloatBuffer.wrap(scales), new long[] {outputs}));
    }
}
