package dev.plumbline.text;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A short form and the long form that a document gives for it: "paid time off (PTO)", or "PTO (paid time off)". */
public record Acronym(String letters, String longForm) {
    private static final String LETTERS = "\\p{Lu}\\p{L}{0,6}\\p{Lu}";
    private static final Pattern AFTER = Pattern.compile("\\((" + LETTERS + ")s?\\)");
    private static final Pattern BEFORE =
            Pattern.compile("\\b(" + LETTERS + ")s? (?:\\(|stands for |is short for )([\\p{L} '-]{5,80})");
    private static final int LONGEST = 100;

    public static List<Acronym> definedIn(String text) {
        return Stream.concat(
                        AFTER.matcher(text)
                                .results()
                                .flatMap(found -> endingOf(
                                        text.substring(Math.max(0, found.start() - LONGEST), found.start()),
                                        found.group(1))
                                        .stream()),
                        BEFORE.matcher(text)
                                .results()
                                .flatMap(found -> endingOf(found.group(2), found.group(1)).stream()))
                .distinct()
                .toList();
    }

    /** The last words of the text, if their initials are the letters. A grammar word may be passed over. */
    private static Optional<Acronym> endingOf(String text, String letters) {
        List<Span> words = Words.spans(text);
        int left = letters.length();
        for (int i = words.size() - 1; i >= 0; i--) {
            String word = words.get(i).in(text).toLowerCase(Locale.ROOT);
            if (word.charAt(0) == Character.toLowerCase(letters.charAt(left - 1))) {
                if (--left == 0) {
                    return Optional.of(new Acronym(
                            letters,
                            Markup.oneLine(text.substring(
                                    words.get(i).start(),
                                    words.get(words.size() - 1).end()))));
                }
            } else if (!Words.isStopWord(word)) {
                break;
            }
        }
        return Optional.empty();
    }

    /** The form that the question does not use, if it uses exactly one. Typed in lower case, a short form must not be a grammar word. */
    public Optional<Alias> aliasFor(String question) {
        List<String> words = Words.of(question);
        String lower = letters.toLowerCase(Locale.ROOT);
        boolean isShort = words.contains(lower)
                && (question.contains(letters) || (lower.length() > 2 && !Words.isStopWord(lower)));
        boolean isLong = Collections.indexOfSubList(words, Words.of(longForm)) >= 0;
        return isShort == isLong
                ? Optional.empty()
                : Optional.of(isShort ? new Alias(letters, longForm) : new Alias(longForm, letters));
    }

    /** The form that a question uses, and the other. */
    public record Alias(String asked, String other) {
        public String swappedIn(String question) {
            return whole(asked).matcher(question).replaceFirst(Matcher.quoteReplacement(other));
        }

        /** For a model to read: where the text has only the other form, the asker's follows it in brackets. */
        public static String glossed(List<Alias> aliases, String text) {
            String glossed = text;
            for (Alias alias : aliases) {
                if (!whole(alias.asked).matcher(glossed).find()) {
                    glossed = whole(alias.other)
                            .matcher(glossed)
                            .replaceFirst("$0 (" + Matcher.quoteReplacement(alias.asked) + ")");
                }
            }
            return glossed;
        }

        private static Pattern whole(String form) {
            return Pattern.compile(
                    "\\b" + Pattern.quote(form) + "\\b", form.length() > 2 ? Pattern.CASE_INSENSITIVE : 0);
        }
    }
}
