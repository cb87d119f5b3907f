package dev.plumbline.text.english.questions;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Sentences;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Splits a message that asks several things into questions that each stand alone. */
final class Parts {
    private static final int MOST = 4;
    private static final int LONGEST_SUBJECT = 4;
    private static final String OPENS = "(?:(?:(?:above|by|for|from|in|to|at) )?" + Questions.ASKS + "(?:'s|’s)? |"
            + Questions.AUXILIARY + " (?:i|we|you|it|they|there|my|our) )";
    private static final Pattern JOINT = Pattern.compile(
            "(?i)(?:[,;]? (?:and(?: also)?,?|plus)|[,;] also,?|;|\\?(?: (?:and|also|plus)\\b,?){0,2}) (?=" + OPENS
                    + ")|\\?(?: (?:and|also|plus)\\b,?){1,2} ");
    private static final Pattern ANNOUNCEMENT = Pattern.compile("(?i)^[\\w ]{0,30}\\b(?:things|questions)[:.] ");
    private static final Pattern OPENING =
            Pattern.compile("(?i)(?:.*[,:] |\\W*)(?:" + OPENS + "|" + Questions.AUXILIARY + " )");

    private Parts() {}

    /** "How much is X, and when is Y due?" as its two questions, each after the sentences that lead up to them. */
    static List<String> of(String message) {
        List<String> pieces = List.of(
                JOINT.split(ANNOUNCEMENT.matcher(Markup.oneLine(message)).replaceFirst("")));
        List<String> opening = pieces.size() < 2 || pieces.size() > MOST ? List.of() : Sentences.of(pieces.get(0));
        if (opening.isEmpty()) {
            return List.of(message);
        }
        String first = opening.get(opening.size() - 1);
        List<String> words = Questions.keyWords(first);
        if (words.isEmpty() || !OPENING.matcher(first).lookingAt()) {
            return List.of(message);
        }
        String subject = String.join(" ", words.subList(Math.max(0, words.size() - LONGEST_SUBJECT), words.size()));
        String preamble = opening.stream()
                .limit(opening.size() - 1L)
                .map(sentence -> sentence + " ")
                .collect(joining());
        List<String> later = pieces.subList(1, pieces.size());
        if (later.stream().anyMatch(part -> Words.terms(part).isEmpty())) {
            return List.of(message);
        }
        return Stream.concat(
                        Stream.of(first),
                        later.stream().map(part -> leansBack(part) ? Questions.about(part, subject) : part))
                .map(part -> preamble + part + (part.endsWith("?") ? "" : "?"))
                .toList();
    }

    private static boolean leansBack(String part) {
        return Questions.pronoun(part).isPresent() || Questions.keyWords(part).size() < 2;
    }
}
