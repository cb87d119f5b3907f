package dev.plumbline.models;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxTensorLike;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** One model loaded into ONNX Runtime, with its tokenizer. It lives as long as the process. */
final class Network {
    /** The most tokens that any of the models reads. */
    static final int WINDOW = 512;

    static {
        // The tokenizer library reports to its makers, and may fetch native code, unless told not to.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private static final OrtEnvironment RUNTIME =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    private final OrtSession session;
    private final HuggingFaceTokenizer tokenizer;

    private Network(OrtSession session, InputStream tokenizerJson) throws IOException {
        this.session = session;
        try (tokenizerJson) {
            this.tokenizer =
                    HuggingFaceTokenizer.newInstance(tokenizerJson, Map.of("padding", "false", "truncation", "false"));
        }
    }

    /** Loads a whole model from the class path. */
    static Network bundled(String model, String tokenizer) throws IOException, OrtException {
        try (OrtSession.SessionOptions options = options();
                InputStream graph = resource(model)) {
            return new Network(RUNTIME.createSession(graph.readAllBytes(), options), resource(tokenizer));
        }
    }

    /** Loads the folder's model.onnx, or else binds its model.safetensors to our graph for the role. */
    static Network load(String role, Path folder) throws IOException, OrtException {
        try (OrtSession.SessionOptions options = options()) {
            Path whole = folder.resolve("model.onnx");
            OrtSession session = Files.exists(whole)
                    ? RUNTIME.createSession(whole.toString(), options)
                    : bind(role, folder.resolve("model.safetensors"), options);
            return new Network(session, Files.newInputStream(folder.resolve("tokenizer.json")));
        }
    }

    private static OrtSession bind(String role, Path weights, OrtSession.SessionOptions options)
            throws IOException, OrtException {
        byte[] graph;
        try (InputStream in = resource("graphs/" + role + ".onnx")) {
            graph = in.readAllBytes();
        }
        // The runtime refuses a tensor that the graph does not name. In the graph a name follows its length.
        String names = new String(graph, StandardCharsets.ISO_8859_1);
        Map<String, OnnxTensorLike> tensors =
                Safetensors.map(weights, name -> names.contains((char) name.length() + name), RUNTIME);
        try {
            options.addExternalInitializers(tensors);
            return RUNTIME.createSession(graph, options);
        } finally {
            tensors.values().forEach(OnnxTensorLike::close);
        }
    }

    private static OrtSession.SessionOptions options() throws OrtException {
        RUNTIME.setTelemetry(false);
        OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        options.setIntraOpNumThreads(1);
        options.setMemoryPatternOptimization(false); // it would keep a plan for every input length
        return options;
    }

    private static InputStream resource(String name) {
        return requireNonNull(Network.class.getResourceAsStream("/" + name), name);
    }

    /** The ids of the text's tokens, with no special ones. */
    long[] tokens(String text) {
        return tokenizer.encode(safe(text), false, false).getIds();
    }

    Encoding encode(String text) {
        return tokenizer.encode(safe(text));
    }

    Encoding encode(String first, String second) {
        return tokenizer.encode(safe(first), safe(second));
    }

    /** Half of a surrogate pair cannot cross into native code, and a spelt-out special token must stay text. */
    private static String safe(String text) {
        return new String(text.getBytes(UTF_8), UTF_8)
                .replace('\0', ' ')
                .replace("[SEP]", "[ SEP ]")
                .replace("</s>", "< /s >");
    }

    /** Runs an encoding, cut to the window if it is longer, and returns the first output, flattened. */
    float[] run(Encoding encoding, int window) {
        return run(Map.of(
                "input_ids", fit(encoding.getIds(), window), "token_type_ids", fit(encoding.getTypeIds(), window)));
    }

    float[] run(Map<String, long[]> inputs) {
        Map<String, OnnxTensor> tensors = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                long[] values = inputs.get(name);
                if (values == null) { // an attention mask: there is no padding to hide
                    values = new long[requireNonNull(inputs.get("input_ids")).length];
                    Arrays.fill(values, 1);
                }
                tensors.put(name, OnnxTensor.createTensor(RUNTIME, new long[][] {values}));
            }
            try (OrtSession.Result result = session.run(tensors)) {
                return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
            }
        } catch (OrtException e) {
            throw new IllegalStateException("Inference failed", e);
        } finally {
            tensors.values().forEach(OnnxTensor::close);
        }
    }

    /** Keeps the closing token when it cuts. */
    private static long[] fit(long[] ids, int window) {
        long[] kept = Arrays.copyOf(ids, Math.min(ids.length, window));
        kept[kept.length - 1] = ids[ids.length - 1];
        return kept;
    }

    /** The logarithm of the sum of the exponentials of a range of logits. */
    static double logSumExp(float[] logits, int from, int to) {
        double top = IntStream.range(from, to).mapToDouble(i -> logits[i]).max().orElseThrow();
        return top
                + Math.log(IntStream.range(from, to)
                        .mapToDouble(i -> Math.exp(logits[i] - top))
                        .sum());
    }
}
