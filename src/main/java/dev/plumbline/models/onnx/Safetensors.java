package dev.plumbline.models.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxTensorLike;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The tensors of a safetensors file, which holds the length of a JSON header, the header, then the data. */
final class Safetensors implements AutoCloseable {
    private static final Map<String, OnnxJavaType> TYPES =
            Map.of("F32", OnnxJavaType.FLOAT, "F16", OnnxJavaType.FLOAT16, "BF16", OnnxJavaType.BFLOAT16);

    private final Map<String, OnnxTensorLike> bound = new HashMap<>();
    private final Set<Map.Entry<String, Boolean>> used = new LinkedHashSet<>();
    private final OrtEnvironment runtime;
    private final FileChannel channel;
    private final long dataStart;
    private final JsonNode header;

    Safetensors(Path file, OrtEnvironment runtime) throws IOException {
        this.runtime = runtime;
        this.channel = FileChannel.open(file);
        try {
            long length = map(0, Long.BYTES).getLong();
            this.dataStart = Long.BYTES + length;
            this.header =
                    Json.MAPPER.readTree(UTF_8.decode(map(Long.BYTES, length)).toString());
        } catch (IOException | IllegalArgumentException e) {
            channel.close();
            throw new IOException(file + " is not a safetensors file", e);
        }
    }

    boolean has(String name) {
        return header.has(name);
    }

    long[] shape(String name) {
        return entry(name)
                .path("shape")
                .valueStream()
                .mapToLong(JsonNode::asLong)
                .toArray();
    }

    OnnxJavaType type(String name) {
        String dtype = entry(name).path("dtype").asText();
        return Optional.ofNullable(TYPES.get(dtype))
                .orElseThrow(() -> new IllegalArgumentException(
                        "its weights are of the type " + dtype + ", and only F32, F16 and BF16 can be read"));
    }

    /** Notes that the graph uses the tensor; if {@code rounded}, as {@link Quantizer} derives it. */
    void use(String name, boolean rounded) {
        used.add(Map.entry(name, rounded));
    }

    private void bind(String name, boolean rounded) {
        long start = entry(name).at("/data_offsets/0").asLong();
        long[] shape = shape(name);
        try {
            ByteBuffer data =
                    map(dataStart + start, entry(name).at("/data_offsets/1").asLong() - start);
            bound.putAll(
                    rounded
                            ? Quantizer.derive(name, floats(data, type(name)), (int) shape[0], (int) shape[1], runtime)
                            : Map.of(name, OnnxTensor.createTensor(runtime, data, shape, type(name))));
        } catch (IOException | OrtException e) {
            throw new IllegalArgumentException("the tensor " + name + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static FloatBuffer floats(ByteBuffer data, OnnxJavaType type) {
        return switch (type) {
            case FLOAT16 -> Fp16Conversions.convertFp16BufferToFloatBuffer(data.asShortBuffer());
            case BFLOAT16 -> Fp16Conversions.convertBf16BufferToFloatBuffer(data.asShortBuffer());
            default -> data.asFloatBuffer();
        };
    }

    /** The tensors in use, mapped into memory or rounded, by the names that the graph has for them. */
    Map<String, OnnxTensorLike> bound() {
        if (bound.isEmpty()) {
            used.forEach(each -> bind(each.getKey(), each.getValue()));
        }
        return bound;
    }

    private JsonNode entry(String name) {
        if (!has(name)) {
            throw new IllegalArgumentException(
                    "its weights lack " + name + ", so it is not the kind of model that the role needs");
        }
        return header.get(name);
    }

    private ByteBuffer map(long start, long size) throws IOException {
        return channel.map(FileChannel.MapMode.READ_ONLY, start, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void close() throws IOException {
        bound.values().forEach(OnnxTensorLike::close);
        channel.close();
    }
}
