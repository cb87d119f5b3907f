package dev.plumbline.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/** Splits text into words, and gives the stems that a search matches. The stemmer and the stop words are Snowball's English ones. */
public final class Words {
    private static final Pattern WORD =
            Pattern.compile("\\p{N}++(?:[.,]\\p{N}++)*+(?!\\p{L})|[\\p{L}\\p{N}]++(?:['’]\\p{L}++)?");
    private static final CharArraySet STOP_WORDS = readStopWords();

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

    public static List<Span> spans(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> new Span(word.start(), word.end()))
                .toList();
    }

    /** Every word, in lower case. */
    public static List<String> of(String text) {
        return WORD.matcher(text)
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT).replace('’', '\''))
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
