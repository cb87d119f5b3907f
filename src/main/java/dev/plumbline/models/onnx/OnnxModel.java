package dev.plumbline.models.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.plumbline.models.Manifest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.IntStream;

/** One model loaded into ONNX Runtime, with its tokenizer. */
final class OnnxModel implements AutoCloseable {

    static {
        // The tokenizer library reports to its makers, and may fetch native code, unless told not to.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private final Manifest manifest;
    private final OrtSession session;
    private final HuggingFaceTokenizer tokenizer;

    /** Closing the session under a running input would crash the process. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    private OnnxModel(Manifest manifest, OrtSession session, InputStream tokenizerJson) throws IOException {
        this.manifest = manifest;
        this.session = session;
        try (tokenizerJson) {
            this.tokenizer =
                    HuggingFaceTokenizer.newInstance(tokenizerJson, Map.of("padding", "false", "truncation", "false"));
        }
    }

    /** Loads the manifest's files from the class path. */
    static OnnxModel bundled(Manifest manifest) throws IOException, OrtException {
        try (InputStream graph = resource(file(manifest, ".onnx").orElseThrow())) {
            return new OnnxModel(
                    manifest,
                    Sessions.of(graph.readAllBytes()),
                    resource(file(manifest, "tokenizer.json").orElseThrow()));
        }
    }

    /** Loads the publisher's ONNX file, or else builds a graph over the model's safetensors, which is kept under {@code builds}. */
    static OnnxModel load(Manifest manifest, Path folder, boolean quantized, Path builds)
            throws IOException, OrtException {
        Optional<String> whole = file(manifest, ".onnx");
        OrtSession session = whole.isPresent()
                ? Sessions.of(folder.resolve(whole.get()))
                : Sessions.build(manifest, folder.resolve("model.safetensors"), quantized, builds);
        return new OnnxModel(manifest, session, Files.newInputStream(folder.resolve("tokenizer.json")));
    }

    private static Optional<String> file(Manifest manifest, String ending) {
        return manifest.files().stream()
                .map(Manifest.Asset::name)
                .filter(name -> name.endsWith(ending))
                .findFirst();
    }

    Manifest manifest() {
        return manifest;
    }

    boolean takes(String input) {
        return session.getInputNames().contains(input);
    }

    private static InputStream resource(String name) {
        return requireNonNull(OnnxModel.class.getResourceAsStream("/" + name), name);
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
    float[] run(Encoding encoding) {
        int window = manifest.window();
        return run(Map.of(
                "input_ids", fit(encoding.getIds(), window), "token_type_ids", fit(encoding.getTypeIds(), window)));
    }

    float[] run(Map<String, long[]> inputs) {
        Map<String, OnnxTensor> tensors = new HashMap<>();
        inUse.readLock().lock();
        try {
            for (String name : session.getInputNames()) {
                long[] values = inputs.get(name);
                if (values == null) { // an attention mask: there is no padding to hide
                    values = new long[requireNonNull(inputs.get("input_ids")).length];
                    Arrays.fill(values, 1);
                }
                tensors.put(name, OnnxTensor.createTensor(Sessions.RUNTIME, new long[][] {values}));
            }
            try (OrtSession.Result result = session.run(tensors)) {
                return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
            }
        } catch (OrtException e) {
            throw new IllegalStateException("Inference failed", e);
        } finally {
            inUse.readLock().unlock();
            tensors.values().forEach(OnnxTensor::close);
        }
    }

    /** Frees the weights, once the inputs in hand are done. */
    @Override
    public void close() {
        inUse.writeLock().lock();
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException("The model could not be unloaded", e);
        } finally {
            inUse.writeLock().unlock();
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
