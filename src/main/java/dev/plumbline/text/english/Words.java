package dev.plumbline.text.english;

import dev.plumbline.text.Span;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.tartarus.snowball.ext.EnglishStemmer;

/** English words: splitting, stemming, and telling those with meaning from those with only grammar. */
public final class Words {
    private static final Pattern WORD =
            Pattern.compile("\\p{N}++(?:[.,]\\p{N}++)*+(?!\\p{L})|[\\p{L}\\p{N}]++(?:['’]\\p{L}++)?");
    private static final Set<String> GRAMMAR = setOf("""
            a about also am an and any are aren't as at be been being but by can can't cannot could couldn't did didn't do does
            doesn't doing don't each for from had hadn't has hasn't have haven't having he her here here's hers herself him
            himself his how i i'll i'm i've if in into is isn't it it'll it's its itself just may me might must mustn't my no nor
            not of on onto or our ours shall she should shouldn't so some such than that that's the their theirs them themselves
            then there there's these they they'll they're they've this those to too up upon us very was wasn't we we'll we're
            we've were weren't what what's when where whether which while who whom whose why will with won't would wouldn't you
            you'd you'll you're you've your yours yourself
            """);

    private Words() {}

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
                .filter(word -> !isGrammar(word))
                .map(Words::stem)
                .toList();
    }

    public static boolean isGrammar(String lowerCaseWord) {
        return GRAMMAR.contains(lowerCaseWord);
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
}
