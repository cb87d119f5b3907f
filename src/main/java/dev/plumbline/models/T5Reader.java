package dev.plumbline.models;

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

    private record Input(String question, String text) {}

    private final Network network;
    private final Recent<Input, Double> recent;
    private final long[] instruction;
    private final long[] refusal;
    private final Recent<Entailment.Pair, Optional<Double>> agreements;

    T5Reader(Network network, InferenceScheduler scheduler) {
        this.network = network;
        this.recent = new Recent<>(scheduler, this::read);
        this.instruction = network.tokens(INSTRUCTION);
        this.refusal = network.tokens("unanswerable");
        this.agreements = new Recent<>(scheduler, this::agree);
    }

    @Override
    public List<Double> answerability(String question, List<String> texts, Priority priority) {
        return recent.map(texts.stream().map(text -> new Input(question, text)).toList(), priority);
    }

    private double read(Input input) {
        long[] whole = network.tokens(Markup.oneLine(input.question()));
        // A long question usually ends with what it asks.
        long[] question = Arrays.copyOfRange(whole, Math.max(0, whole.length - QUESTION_TOKENS), whole.length);
        long[] article = network.tokens(Markup.oneLine(input.text()));
        article = Arrays.copyOf(
                article, Math.min(article.length, Network.WINDOW - instruction.length - question.length - 1));
        float[] logits = network.run(Map.of(
                "input_ids", concat(article, instruction, question, END),
                "decoder_input_ids", concat(START, Arrays.copyOf(refusal, refusal.length - 1))));
        int vocabulary = logits.length / refusal.length;
        double logRefusal = 0;
        for (int i = 0; i < refusal.length; i++) {
            logRefusal += logits[i * vocabulary + (int) refusal[i]]
                    - Network.logSumExp(logits, i * vocabulary, (i + 1) * vocabulary);
        }
        return Math.log(1e-9 - Math.expm1(logRefusal)) - logRefusal;
    }

    @Override
    public List<Optional<Double>> agreement(List<Entailment.Pair> pairs, Priority priority) {
        return agreements.map(pairs, priority);
    }

    /** Compares the first tokens of the three replies that the model was trained to give to this wording. */
    private Optional<Double> agree(Entailment.Pair pair) {
        long[] prompt = concat(
                network.tokens(Markup.oneLine(pair.premise() + " Based on the paragraph above can we conclude that \""
                        + pair.statement() + "\"? OPTIONS: - Yes - It's impossible to say - No")),
                END);
        if (prompt.length > Network.WINDOW) {
            return Optional.empty();
        }
        float[] logits = network.run(Map.of("input_ids", prompt, "decoder_input_ids", START));
        float[] others = {logits[(int) network.tokens("It")[0]], logits[(int) network.tokens("No")[0]]};
        return Optional.of(logits[(int) network.tokens("Yes")[0]] - Network.logSumExp(others, 0, 2));
    }

    private static long[] concat(long[]... parts) {
        return Arrays.stream(parts).flatMapToLong(Arrays::stream).toArray();
    }
}
