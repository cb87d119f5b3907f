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
        return firstOption(
                pairs.stream()
                        .map(pair -> pair.premise() + " Based on the paragraph above can we conclude that \""
                                + pair.statement() + "\"?")
                        .toList(),
                List.of("Yes", "It's impossible to say", "No"),
                priority);
    }

    @Override
    public Optional<Double> yesOrNo(String question, String text, Priority priority) {
        return firstOption(List.of(text + " Question: " + question), List.of("Yes", "No"), priority)
                .get(0);
    }

    /** The log-odds of the first option against the others, by their first tokens. The model was trained on these wordings. */
    private List<Optional<Double>> firstOption(List<String> prompts, List<String> options, Priority priority) {
        String offered = " OPTIONS: - " + String.join(" - ", options);
        return cache
                .map(
                        "option",
                        prompts.stream()
                                .map(prompt -> List.of(Markup.oneLine(prompt + offered)))
                                .toList(),
                        priority,
                        prompt -> choose(prompt.get(0), options))
                .stream()
                .map(output -> output.length == 0
                        ? Optional.<Double>empty()
                        : Optional.of(output[0] - OnnxModel.logSumExp(output, 1, output.length)))
                .toList();
    }

    private float[] choose(String text, List<String> options) {
        long[] prompt = concat(model.tokens(text), END);
        if (prompt.length > model.manifest().window()) {
            return new float[0];
        }
        float[] logits = model.run(Map.of("input_ids", prompt, "decoder_input_ids", START));
        float[] chosen = new float[options.size()];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = logits[(int) model.tokens(options.get(i))[0]];
        }
        return chosen;
    }

    private static long[] concat(long[]... parts) {
        return Arrays.stream(parts).flatMapToLong(Arrays::stream).toArray();
    }

    @Override
    public boolean reads(String text) {
        return model.manifest().reads(text);
    }
}
