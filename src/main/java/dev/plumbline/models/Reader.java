package dev.plumbline.models;

import java.util.List;
import java.util.Optional;

/** Says whether texts answer a question, which is more than being relevant to it. */
public interface Reader extends Model {
    /** Returns the log-odds that each text holds the answer, in order. */
    List<Double> answerability(String question, List<String> texts, Priority priority);

    /** Returns the log-odds that each statement follows from its premise, in order; none for a pair too long to read whole. */
    List<Optional<Double>> agreement(List<Entailment.Pair> pairs, Priority priority);

    /** Returns the log-odds that, by the text, the answer to the question is yes and not no; none for a text too long to read whole. */
    Optional<Double> yesOrNo(String question, String text, Priority priority);
}
