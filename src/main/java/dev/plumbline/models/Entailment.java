package dev.plumbline.models;

import java.util.List;
import java.util.Optional;

/** Says whether a statement follows from a premise. */
public interface Entailment extends Model {

    record Pair(String premise, String statement) {
        public List<String> texts() {
            return List.of(premise, statement);
        }
    }

    /** The rest, up to 1, is the chance that the premise does not say. */
    record Chances(double entailed, double contradicted) {}

    /** Returns the chances for each pair, in order; none for a pair that is too long for the model to read whole. */
    List<Optional<Chances>> judge(List<Pair> pairs, Priority priority);
}
