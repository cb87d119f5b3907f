package dev.plumbline.models;

import ai.onnxruntime.OrtException;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** all-MiniLM-L6-v2, from LangChain4j's jar. Its own class stops reading at token 126, so we run the model ourselves. */
@Component
public class Embedder {
    public static final String NAME = "all-MiniLM-L6-v2";
    public static final int DIMENSIONS = 384;
    public static final int WINDOW = 256;

    private final Supplier<Network> network = SingletonSupplier.of(Embedder::load);
    private final InferenceScheduler scheduler;
    private final AtomicLong embedded = new AtomicLong();

    public Embedder(InferenceScheduler scheduler) {
        this.scheduler = scheduler;
    }

    private static Network load() {
        try {
            return Network.bundled("all-minilm-l6-v2.onnx", "all-minilm-l6-v2-tokenizer.json");
        } catch (IOException | OrtException | LinkageError e) {
            throw new Problem(
                    Problem.Kind.SETUP,
                    "The embedding model cannot run here (" + Problem.rootMessage(e)
                            + "). Plumbline needs Linux on x64 or arm64, macOS on arm64, or Windows on x64.",
                    e);
        }
    }

    /** Returns a vector of length one for each text. */
    public List<float[]> embed(List<String> texts, Priority priority) {
        Network model = network.get();
        embedded.addAndGet(texts.size());
        return scheduler.map(priority, texts, text -> pool(model.run(model.encode(text), WINDOW)));
    }

    /** The cosine of each text with the query. */
    public List<Double> similarities(String query, List<String> texts, Priority priority) {
        List<float[]> vectors =
                embed(Stream.concat(Stream.of(query), texts.stream()).toList(), priority);
        return vectors.stream()
                .skip(1)
                .map(vector -> similarity(vectors.get(0), vector))
                .toList();
    }

    /** How many texts have been embedded since the start. */
    public long embedded() {
        return embedded.get();
    }

    public int countTokens(String text) {
        return network.get().tokens(text).length;
    }

    /** The cosine of two of this embedder's vectors. */
    public static double similarity(float[] a, float[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    private static float[] pool(float[] tokens) {
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < tokens.length; i++) {
            vector[i % DIMENSIONS] += tokens[i];
        }
        float length = (float) Math.sqrt(similarity(vector, vector));
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] /= length;
        }
        return vector;
    }
}
