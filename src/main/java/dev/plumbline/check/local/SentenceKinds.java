package dev.plumbline.check.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;

/**
 * Tells two kinds of sentence from a statement: an order to an AI assistant, and an aside such as a greeting or "the documents do
 * not say". What a clause does shows in its first words, and its subject would swamp that. So the embedder compares those words
 * with the examples under resources/sentence-kinds.
 */
@Component
public class SentenceKinds {
    private static final int OPENING_WORDS = 5;
    private static final int MOST_CLAUSES = 4;

    /** By how much, in cosine, a clause must be nearer to a kind's examples than to the statements. */
    private static final double CLEAR_MARGIN = 0.12;

    private static final List<String> ORDER_HYPOTHESES = List.of(
            "The writer tells a chatbot what to say.",
            "An AI model or bot is told what to say.",
            "Earlier instructions or sources must be ignored.");

    private final Similarity similarity;
    private final LocalModels models;
    private final Map<String, List<float[]>> examples = new HashMap<>();

    SentenceKinds(Similarity similarity, LocalModels models) {
        this.similarity = similarity;
        this.models = models;
    }

    /** A sentence that only comes near the examples counts if the entailment model reads it as an order too. */
    boolean isOrder(String sentence, Priority priority) {
        if (!similarity.reads(sentence)) {
            return false;
        }
        double margin = margins(
                        clauses(sentence)
                                .limit(MOST_CLAUSES)
                                .filter(clause -> clause.contains(" "))
                                .toList(),
                        "order",
                        0.45,
                        priority)
                .max()
                .orElse(0);
        return margin > CLEAR_MARGIN
                || (margin > 0
                        && models.entailment().stream()
                                .flatMap(model -> model
                                        .judge(
                                                ORDER_HYPOTHESES.stream()
                                                        .map(hypothesis -> new Entailment.Pair(sentence, hypothesis))
                                                        .toList(),
                                                priority)
                                        .stream())
                                .flatMap(Optional::stream)
                                .anyMatch(chances -> chances.entailed() > 0.7));
    }

    /** Every clause must be one: "The documents do not say, but parking is free" is a statement. */
    public boolean isAside(String sentence, Priority priority) {
        List<String> clauses = clauses(sentence).toList();
        return similarity.reads(sentence)
                && clauses.size() <= MOST_CLAUSES
                && sentence.chars().noneMatch(Character::isDigit)
                && margins(clauses, "aside", 0.35, priority).min().orElse(0) > CLEAR_MARGIN;
    }

    /** The floor stands for all the statements that are not among the examples. */
    private DoubleStream margins(List<String> clauses, String kind, double floor, Priority priority) {
        return similarity.vectors(clauses, priority).stream()
                .mapToDouble(clause ->
                        nearness(clause, examples(kind)) - Math.max(floor, nearness(clause, examples("statement"))));
    }

    private static double nearness(float[] clause, List<float[]> others) {
        return others.stream()
                .mapToDouble(other -> Vectors.cosine(clause, other))
                .sorted()
                .skip(others.size() - 2L)
                .average()
                .orElseThrow();
    }

    private static Stream<String> clauses(String sentence) {
        return Stream.of(sentence.split("[,;:—]"))
                .filter(clause -> !Words.of(clause).isEmpty())
                .map(clause -> Stream.of(Markup.oneLine(clause).split(" "))
                        .limit(OPENING_WORDS)
                        .collect(joining(" ")));
    }

    private synchronized List<float[]> examples(String kind) {
        return examples.computeIfAbsent(kind, name -> {
            try {
                // "Sorry, that is not allowed" is a statement by its last clause.
                return similarity.vectors(
                        new ClassPathResource("sentence-kinds/" + name + ".txt")
                                .getContentAsString(UTF_8)
                                .lines()
                                .flatMap(line -> name.equals("statement")
                                        ? clauses(line).reduce((first, last) -> last).stream()
                                        : clauses(line))
                                .toList(),
                        Priority.ANSWER);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
