package dev.plumbline.text.english;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The little that can be told about a question from its form. */
public final class Questions {
    private static final int MOST_PARTS = 3;
    private static final int LEAST_TERMS = 3;
    private static final String ASKS = "(?:how|what|which|when|where|who|whom|whose|why)";
    private static final Pattern JOINT =
            Pattern.compile("(?i)(?:,? and|\\? (?:and|also,?)) (?=(?:(?:above|by|for|from|in|to|at) )?" + ASKS + " )");
    private static final Pattern LEANS_BACK = Pattern.compile("(?i)\\b(?:it|its|they|them|that|this|those|there)\\b");
    private static final Pattern SENTENCE = Pattern.compile(
            "(?is)(?:.*[.!?,:] +)?\\W*(?:(?:\\w+ )?" + ASKS
                    + "|is|are|was|were|am|do|does|did|can|could|may|must|should|will|would|has|have|tell|explain|list|describe|give|show|write)\\b.*");

    private static final Set<String> ASKING = Words.setOf("""
        much many long soon often quickly most take takes need needs allowed supposed happens please tell know get gets
        ok okay thanks one ones same else instead well still again really exactly more""");

    private Questions() {}

    /** The words that say what the question is about, in lower case. */
    public static List<String> keyWords(String question) {
        return Words.of(question).stream()
                .filter(word -> !Words.isGrammar(word) && !ASKING.contains(word))
                .toList();
    }

    /**
     * "How much is X, and when is Y due?" as its two questions, each after the sentences that lead up to them. A question
     * stays whole when a part would not make sense alone.
     */
    public static List<String> parts(String question) {
        List<String> parts = List.of(JOINT.split(Markup.oneLine(question)));
        if (parts.size() < 2 || parts.size() > MOST_PARTS) {
            return List.of(question);
        }
        List<String> opening = Sentences.of(parts.get(0));
        List<String> asked = Stream.concat(
                        opening.stream().skip(Math.max(0, opening.size() - 1)),
                        parts.stream().skip(1))
                .toList();
        if (!isSentence(asked.get(0))
                || Words.terms(asked.get(0)).size() < LEAST_TERMS - 1
                || parts.stream()
                        .skip(1)
                        .anyMatch(part -> Words.terms(part).size() < LEAST_TERMS
                                || LEANS_BACK.matcher(part).find())) {
            return List.of(question);
        }
        String preamble = opening.stream()
                .limit(opening.size() - 1L)
                .map(sentence -> sentence + " ")
                .collect(joining());
        return asked.stream()
                .map(part -> preamble + part + (part.endsWith("?") ? "" : "?"))
                .toList();
    }

    /** False for a string of key words. */
    public static boolean isSentence(String question) {
        List<String> words = Words.of(question);
        return SENTENCE.matcher(question).matches()
                && words.stream().filter(Words::isGrammar).count() * 4 >= words.size();
    }
}
