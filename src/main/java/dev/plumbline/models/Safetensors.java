package dev.plumbline.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxTensorLike;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Reads the tensors of a safetensors file: the length of a JSON header, the header, then the data. */
final class Safetensors {
    private Safetensors() {}

    /** Maps into memory, or derives, each tensor that is wanted. The caller closes them. */
    static Map<String, OnnxTensorLike> map(Path file, Predicate<String> wanted, OrtEnvironment runtime)
            throws IOException, OrtException {
        Map<String, OnnxTensorLike> tensors = new HashMap<>();
        try (FileChannel channel = FileChannel.open(file)) {
            long length = channel.map(FileChannel.MapMode.READ_ONLY, 0, 8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getLong();
            JsonNode header = Json.MAPPER.readTree(UTF_8.decode(channel.map(FileChannel.MapMode.READ_ONLY, 8, length))
                    .toString());
            for (Map.Entry<String, JsonNode> entry : header.properties()) {
                JsonNode tensor = entry.getValue();
                OnnxJavaType type = switch (tensor.path("dtype").asText()) {
                    case "F32" -> OnnxJavaType.FLOAT;
                    case "F16" -> OnnxJavaType.FLOAT16;
                    default -> null;
                };
                if (type != null) {
                    long start = tensor.at("/data_offsets/0").asLong();
                    long size = tensor.at("/data_offsets/1").asLong() - start;
                    ByteBuffer data = channel.map(FileChannel.MapMode.READ_ONLY, 8 + length + start, size)
                            .order(ByteOrder.LITTLE_ENDIAN);
                    long[] shape = tensor.path("shape")
                            .valueStream()
                            .mapToLong(JsonNode::asLong)
                            .toArray();
                    if (wanted.test(entry.getKey())) {
                        tensors.put(entry.getKey(), OnnxTensor.createTensor(runtime, data, shape, type));
                    } else if (wanted.test(entry.getKey() + ".int8")) {
                        tensors.putAll(Quantizer.derive(
                                entry.getKey(), data.asFloatBuffer(), (int) shape[0], (int) shape[1], runtime));
                    }
                }
            }
        }
        return tensors;
    }
}
