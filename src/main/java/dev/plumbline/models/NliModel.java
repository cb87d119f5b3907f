package dev.plumbline.models;

import ai.djl.huggingface.tokenizers.Encoding;
import java.util.List;
import java.util.Optional;

/** A classifier whose three outputs are entailment, neutral and contradiction, in that order. */
final class NliModel implements Entailment {
    private final Network network;
    private final Recent<Pair, Optional<Odds>> recent;

    NliModel(Network network, InferenceScheduler scheduler) {
        this.network = network;
        this.recent = new Recent<>(scheduler, this::compute);
    }

    @Override
    public List<Optional<Odds>> judge(List<Pair> pairs, Priority priority) {
        return recent.map(pairs, priority);
    }

    private Optional<Odds> compute(Pair pair) {
        Encoding encoding = network.encode(pair.premise(), pair.statement());
        if (encoding.getIds().length > Network.WINDOW) {
            return Optional.empty();
        }
        float[] logits = network.run(encoding, Network.WINDOW);
        double total = Network.logSumExp(logits, 0, logits.length);
        return Optional.of(new Odds(Math.exp(logits[0] - total), Math.exp(logits[2] - total)));
    }
}
