package dev.plumbline.models.onnx;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.text.Markup;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks FLAN-T5 to answer or say "unanswerable", and reads that word's probability in one forced pass. */
final class T5Reader implements Reader {
    private static final String INSTRUCTION =
            "Please answer a question about this article. If the question is unanswerable, say \"unanswerable\".";
    private static final int QUESTION_TOKENS = 200;
    private static final long[] START = {0};
    private static final long[] END = {1};

    private final OnnxModel model;
    private final InferenceCache cache;
    private final long[] instruction;
    private final long[] refusal;

    T5Reader(OnnxModel model, InferenceCache cache) {
        if (!model.takes("decoder_input_ids")) {
            throw new IllegalArgumentException("a reader must be a FLAN-T5 model");
        }
        this.model = model;
        this.cache = cache;
        this.instruction = model.tokens(INSTRUCTION);
        this.refusal = model.tokens("unanswerable");
    }

    @Override
    public List<Double> answerability(String question, List<String> texts, Priority priority) {
        return cache
                .map(
                        "answerability",
                        texts.stream().map(text -> List.of(question, text)).toList(),
                        priority,
                        input -> new float[] {(float) read(input.get(0), input.get(1))})
                .stream()
                .map(output -> (double) output[0])
                .toList();
    }

    private double read(String asked, String text) {
        long[] whole = model.tokens(Markup.oneLine(asked));
        // A long question usually ends with what it asks.
        long[] question = Arrays.copyOfRange(whole, Math.max(0, whole.length - QUESTION_TOKENS), whole.length);
        long[] article = model.tokens(Markup.oneLine(text));
        article = Arrays.copyOf(
                article,
                Math.min(article.length, model.manifest().window() - instruction.length - question.length - 1));
        float[] logits = model.run(Map.of(
                "input_ids", concat(article, instruction, question, END),
                "decoder_input_ids", concat(START, Arrays.copyOf(refusal, refusal.length - 1))));
        int vocabulary = logits.length / refusal.length;
        double logRefusal = 0;
        for (int i = 0; i < refusal.length; i++) {
            logRefusal += logits[i * vocabulary + (int) refusal[i]]
                    - OnnxModel.logSumExp(logits, i * vocabulary, (i + 1) * vocabulary);
        }
        return Math.log(1e-9 - Math.expm1(logRefusal)) - logRefusal;
    }

    @Override
    public List<Optional<Double>> agreement(List<Entailment.Pair> pairs, Priority priority) {
        return cache
                .map(
                        "agreement",
                        pairs.stream().map(Entailment.Pair::texts).toList(),
                        priority,
                        pair -> agree(pair.get(0), pair.get(1)))
                .stream()
                .map(output -> output.length == 0 ? Optional.<Double>empty() : Optional.of((double) output[0]))
                .toList();
    }

    /** Compares the first tokens of the three replies that the model was trained to give to this wording. */
    private float[] agree(String premise, String statement) {
        long[] prompt = concat(
                model.tokens(Markup.oneLine(premise + " Based on the paragraph above can we conclude that \""
                        + statement + "\"? OPTIONS: - Yes - It's impossible to say - No")),
                END);
        if (prompt.length > model.manifest().window()) {
            return new float[0];
        }
        float[] logits = model.run(Map.of("input_ids", prompt, "decoder_input_ids", START));
        float[] others = {logits[(int) model.tokens("It")[0]], logits[(int) model.tokens("No")[0]]};
        return new float[] {(float) (logits[(int) model.tokens("Yes")[0]] - OnnxModel.logSumExp(others, 0, 2))};
    }

    private static long[] concat(long[]... parts) {
        return Arrays.stream(parts).flatMapToLong(Arrays::stream).toArray();
    }
}
