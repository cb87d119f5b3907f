package dev.plumbline.models.onnx;

import ai.djl.huggingface.tokenizers.Encoding;
import dev.plumbline.models.Extractor;
import dev.plumbline.models.Priority;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A model with two outputs for each token: that the answer starts there, and that it ends there. The first token stands for no answer. */
final class SpanExtractor implements Extractor {
    private static final int QUESTION_TOKENS = 100;
    private static final int ANSWER_TOKENS = 40;

    /** For a piece with no token within the window. */
    private static final float UNREAD = -20;

    private final OnnxModel model;
    private final InferenceCache cache;

    SpanExtractor(OnnxModel model, InferenceCache cache) {
        Encoding probe = model.encode("a", "a");
        if (model.run(probe).length != 2 * probe.getIds().length) {
            throw new IllegalArgumentException("an extractor must be a model for extractive question answering");
        }
        this.model = model;
        this.cache = cache;
    }

    @Override
    public List<List<Double>> locate(String question, List<List<String>> texts, Priority priority) {
        List<List<String>> inputs = texts.stream()
                .map(pieces ->
                        Stream.concat(Stream.of(question), pieces.stream()).toList())
                .toList();
        return cache
                .map("locate", inputs, priority, input -> read(input.get(0), input.subList(1, input.size())))
                .stream()
                .map(output -> IntStream.range(0, output.length)
                        .mapToObj(i -> (double) output[i])
                        .toList())
                .toList();
    }

    private float[] read(String question, List<String> pieces) {
        // A pair with a text of one token shows where the tokenizer puts its special tokens.
        Encoding frame = model.encode(ending(question), "a");
        int start = frame.getIds().length - 2;
        long[] ids = Arrays.copyOf(frame.getIds(), model.manifest().window());
        int[] bounds = new int[pieces.size() + 1];
        bounds[0] = start;
        for (int i = 0; i < pieces.size(); i++) {
            long[] tokens = model.tokens((i == 0 ? "" : " ") + pieces.get(i));
            int kept = Math.min(tokens.length, ids.length - 1 - bounds[i]);
            System.arraycopy(tokens, 0, ids, bounds[i], kept);
            bounds[i + 1] = bounds[i] + kept;
        }
        int length = bounds[pieces.size()] + 1;
        ids[length - 1] = frame.getIds()[start + 1];
        long[] types = new long[length];
        Arrays.fill(types, start, length, frame.getTypeIds()[start]);
        float[] logits = model.run(Map.of("input_ids", Arrays.copyOf(ids, length), "token_type_ids", types));

        float[] best = new float[pieces.size()];
        Arrays.fill(best, UNREAD);
        for (int i = 0; i < best.length; i++) {
            for (int first = bounds[i]; first < bounds[i + 1]; first++) {
                for (int last = first; last < Math.min(bounds[i + 1], first + ANSWER_TOKENS); last++) {
                    best[i] = Math.max(best[i], logits[2 * first] + logits[2 * last + 1] - logits[0] - logits[1]);
                }
            }
        }
        return best;
    }

    /** A long question usually ends with what it asks. */
    private String ending(String question) {
        String kept = question;
        while (model.tokens(kept).length > QUESTION_TOKENS) {
            kept = kept.substring(kept.length() / 4);
        }
        return kept;
    }
}
