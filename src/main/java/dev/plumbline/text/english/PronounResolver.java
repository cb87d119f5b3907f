package dev.plumbline.text.english;

import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries a sentence's subject into a later "It", "They", "He" or "She". */
public final class PronounResolver {
    private static final Pattern PRONOUN =
            Pattern.compile("(?i)(it|they|he|she)(?:('s|'re)|(?= ))|(its|their|his|her)(?= )");
    private static final Pattern EMPTY_IT =
            Pattern.compile("(?i)it(?:'s| is| was| may be| can be| takes)(?: \\w+){1,4} (?:to|that) .*");
    private static final Pattern PLURAL = Pattern.compile(".*[^su]s|staff|people|children|men|women|personnel|police");

    /** The sentence with the pronoun replaced; {@code other} is the reading in which it stands for the object. */
    public record Resolved(
            String sentence,
            @Nullable String other,
            @Nullable Unit antecedent) {}

    private record Phrase(String text, boolean plural, boolean name) {
        boolean fits(String pronoun) {
            return switch (pronoun.toLowerCase(Locale.ROOT)) {
                case "they", "their" -> plural;
                case "it", "its" -> !plural || name;
                default -> name;
            };
        }
    }

    private List<Phrase> candidates = List.of();
    private @Nullable Unit origin;

    /** Call it for each sentence in turn. */
    public Resolved resolve(String sentence, Unit unit) {
        Matcher pronoun = PRONOUN.matcher(sentence);
        if (!pronoun.lookingAt()) {
            remember(TaggedSentence.of(sentence), unit);
            return new Resolved(sentence, null, null);
        }
        boolean possessive = pronoun.group(3) != null;
        String verb = pronoun.group(2) == null ? "" : pronoun.group(2).equals("'s") ? " is" : " are";
        List<String> readings = EMPTY_IT.matcher(sentence).matches()
                ? List.of()
                : candidates.stream()
                        .filter(phrase -> phrase.fits(pronoun.group(possessive ? 3 : 1)))
                        .map(phrase -> phrase.text() + (possessive ? "'s" : verb) + sentence.substring(pronoun.end()))
                        .toList();
        return readings.isEmpty()
                ? new Resolved(sentence, null, null)
                : new Resolved(readings.get(0), readings.size() > 1 ? readings.get(1) : null, origin);
    }

    private void remember(TaggedSentence parse, Unit unit) {
        List<Phrase> phrases = new ArrayList<>();
        int verb = parse.mainVerb(0, parse.size());
        if (verb > 0) {
            int start = parse.subjectStart(0, parse.size());
            int comma = parse.find(start, verb, at -> parse.says(at, ","));
            phrase(parse, start, comma > 0 ? comma : parse.is(verb - 1, "ADV") ? verb - 1 : verb)
                    .ifPresent(phrases::add);
            int object = parse.find(verb, parse.size(), at -> !parse.is(at, "AUX", "VERB", "ADV", "PART"));
            int end = object < 0
                    ? -1
                    : parse.find(object, parse.size(), at -> !parse.is(at, "DET", "ADJ", "NOUN", "PROPN", "NUM"));
            if (end > object && !parse.says(object - 1, "is", "are", "was", "were")) {
                phrase(parse, object, end).ifPresent(phrases::add);
            }
        }
        candidates = phrases;
        origin = unit;
    }

    private static Optional<Phrase> phrase(TaggedSentence parse, int from, int to) {
        int preposition = parse.find(from + 1, to, at -> parse.is(at, "ADP") && parse.is(at - 1, "NOUN", "PROPN"));
        int head = (preposition > 0 ? preposition : to) - 1;
        if (to - from > 10 || head < from || !parse.is(head, "NOUN", "PROPN")) {
            return Optional.empty();
        }
        boolean plural =
                PLURAL.matcher(parse.word(head)).matches() || parse.any(from, head, at -> parse.says(at, "and"));
        return Optional.of(new Phrase(parse.plain(from, to), plural, parse.is(head, "PROPN")));
    }
}
