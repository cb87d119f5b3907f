package dev.plumbline.text.english;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns "Can I return it?" and "No" into "You can not return it". */
public final class PolarQuestion {
    private static final Set<String> OPENERS =
            Words.setOf("is are was were do does did can could may must should will would has have");
    private static final Map<String, String> PERSON = Map.of("i", "you", "my", "your", "me", "you");

    private PolarQuestion() {}

    /** Empty for a question that yes or no cannot answer. */
    public static Optional<String> answered(String question, boolean yes) {
        List<String> sentences = Sentences.of(question);
        TaggedSentence parse = TaggedSentence.of(
                sentences.isEmpty() ? "" : sentences.get(sentences.size() - 1).replaceFirst("[?\\s]+$", ""));
        if (!OPENERS.contains(parse.word(0)) || parse.size() < 3) {
            return Optional.empty();
        }
        int end = parse.is(1, "PRON") && !parse.says(1, "my", "our", "your")
                ? 2
                : parse.find(
                        2,
                        parse.size(),
                        at -> parse.isNoun(at - 1) && !parse.is(at - 1, "PRON") && !parse.is(at, "NOUN", "PROPN"));
        end = end < 0 ? parse.size() - 1 : end;
        String auxiliary = yes && parse.says(0, "do") ? "" : parse.word(0) + (yes ? " " : " not ");
        String statement = parse.plain(1, end) + " " + auxiliary + parse.plain(end, parse.size());
        return Optional.of(Pattern.compile("(?i)\\b(?:i|my|me)\\b")
                .matcher(statement)
                .replaceAll(word -> PERSON.get(word.group().toLowerCase(Locale.ROOT))));
    }
}
