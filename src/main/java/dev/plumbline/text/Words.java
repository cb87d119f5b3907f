package dev.plumbline.text;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.IntPredicate;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Splits text into words, and gives the stems that a search matches. The stemmer and the stop words are Snowball's English ones. */
public final class Words {
    private static final CharArraySet STOP_WORDS = readStopWords();
    private static final Cache<String, String> STEMS =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();

    private static final int LONGEST_KEPT = 30;

    private Words() {}

    private static CharArraySet readStopWords() {
        try (InputStream list = requireNonNull(SnowballFilter.class.getResourceAsStream("english_stop.txt"))) {
            return WordlistLoader.getSnowballWordSet(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The words of a list written with spaces between them. */
    public static Set<String> setOf(String words) {
        return Set.copyOf(List.of(words.strip().split("\\s+")));
    }

    /** A word is a number, such as 1,200.50, or a run of letters and digits with at most one apostrophe. A pattern took a third of a question's time. */
    public static List<Span> spans(String text) {
        List<Span> words = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            int end = endOfWord(text, at);
            if (end > at) {
                words.add(new Span(at, end));
            }
            at = Math.max(end, at + Character.charCount(text.codePointAt(at)));
        }
        return words;
    }

    private static int endOfWord(String text, int start) {
        int end = skip(text, start, Words::isNumeral);
        while (end > start && joins(text, end, ".,", Words::isNumeral)) {
            end = skip(text, end + 1, Words::isNumeral);
        }
        if (end > start && skip(text, end, Character::isLetter) == end) {
            return end;
        }
        end = skip(text, start, c -> Character.isLetter(c) || isNumeral(c));
        return end > start && joins(text, end, "'’", Character::isLetter)
                ? skip(text, end + 1, Character::isLetter)
                : end;
    }

    private static boolean joins(String text, int at, String marks, IntPredicate next) {
        return at + 1 < text.length() && marks.indexOf(text.charAt(at)) >= 0 && next.test(text.codePointAt(at + 1));
    }

    private static int skip(String text, int from, IntPredicate kind) {
        int at = from;
        while (at < text.length() && kind.test(text.codePointAt(at))) {
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }

    private static boolean isNumeral(int c) {
        int type = Character.getType(c);
        return type == Character.DECIMAL_DIGIT_NUMBER
                || type == Character.LETTER_NUMBER
                || type == Character.OTHER_NUMBER;
    }

    /** Every word, in lower case. */
    public static List<String> of(String text) {
        return spans(text).stream()
                .map(word -> word.in(text).toLowerCase(Locale.ROOT).replace('’', '\''))
                .toList();
    }

    /** The stems of the words that carry meaning, in order and with repeats. */
    public static List<String> terms(String text) {
        return of(text).stream()
                .filter(word -> !isStopWord(word))
                .map(Words::stem)
                .toList();
    }

    public static boolean isStopWord(String lowerCaseWord) {
        return STOP_WORDS.contains(lowerCaseWord);
    }

    public static String stem(String lowerCaseWord) {
        if (Character.isDigit(lowerCaseWord.charAt(0))) {
            return lowerCaseWord.replace(",", "");
        }
        return lowerCaseWord.length() > LONGEST_KEPT
                ? snowball(lowerCaseWord)
                : STEMS.get(lowerCaseWord, Words::snowball);
    }

    private static String snowball(String lowerCaseWord) {
        EnglishStemmer stemmer = new EnglishStemmer();
        stemmer.setCurrent(withoutAccents(lowerCaseWord));
        stemmer.stem();
        return stemmer.getCurrent();
    }

    /** The length as a word processor counts it. */
    public static int count(String text) {
        return new StringTokenizer(text).countTokens();
    }

    /** True for text with nothing visible in it. */
    public static boolean isBlank(String text) {
        return text.codePoints()
                .allMatch(c -> Character.isWhitespace(c)
                        || Character.isSpaceChar(c)
                        || Character.isISOControl(c)
                        || Character.getType(c) == Character.FORMAT);
    }

    private static String withoutAccents(String word) {
        return word.chars().allMatch(c -> c < 128)
                ? word
                : Normalizer.normalize(word, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
    }

    public static Set<String> termSet(String text) {
        return Set.copyOf(terms(text));
    }
}
