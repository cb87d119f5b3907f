package dev.plumbline.models;

import java.util.List;
import java.util.Optional;

/** Says whether a statement follows from a premise. */
public interface Entailment {

    record Pair(String premise, String statement) {}

    /** Probabilities; what is left of 1 is "the premise does not say". */
    record Odds(double entailed, double contradicted) {}

    /** Returns the odds for each pair, in order; none for a pair that is too long for the model to read whole. */
    List<Optional<Odds>> judge(List<Pair> pairs, Priority priority);
}
