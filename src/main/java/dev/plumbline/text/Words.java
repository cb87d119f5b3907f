package dev.plumbline.text;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Splits text into words, and gives the stems that a search matches. A word's script chooses its stemmer, and for Latin letters that is the English one. */
public final class Words {
    private static final BreakIterator DICTIONARY = BreakIterator.getWordInstance(ULocale.ROOT);
    private static final Cache<String, String> STEMS =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();

    private static final int LONGEST_KEPT = 30;
    private static final char FIRST_UNSPACED = 0x0E00; // Thai
    private static final String UNSPACED = "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー、。，]";
    private static final Pattern WRAP = Pattern.compile("(?<=" + UNSPACED + ")\\s+(?=" + UNSPACED + ")");

    private Words() {}

    /** The words of a list written with spaces between them. */
    public static Set<String> setOf(String words) {
        return Set.copyOf(List.of(words.strip().split("\\s+")));
    }

    /** A word is a number, such as 1,200.50, or a run of letters and digits with at most one apostrophe. ICU parts a run in a script that has no spaces. */
    public static List<Span> spans(String text) {
        List<Span> words = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            int end = endOfWord(text, at);
            if (end > at && isUnspaced(text, at, end)) {
                addByDictionary(text, new Span(at, end), words);
            } else if (end > at) {
                words.add(new Span(at, end));
            }
            at = Math.max(end, at + Character.charCount(text.codePointAt(at)));
        }
        return words;
    }

    private static boolean isUnspaced(String text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) >= FIRST_UNSPACED
                    && UScript.breaksBetweenLetters(UScript.getScript(text.codePointAt(at)))) {
                return true;
            }
        }
        return false;
    }

    private static void addByDictionary(String text, Span run, List<Span> words) {
        BreakIterator breaks = (BreakIterator) DICTIONARY.clone();
        breaks.setText(run.in(text));
        for (int from = 0, to = breaks.next(); to != BreakIterator.DONE; from = to, to = breaks.next()) {
            words.add(new Span(run.start() + from, run.start() + to));
        }
    }

    private static int endOfWord(String text, int start) {
        int end = skip(text, start, Words::isNumeral);
        while (end > start && joins(text, end, ".,", Words::isNumeral)) {
            end = skip(text, end + 1, Words::isNumeral);
        }
        if (end > start && (skip(text, end, Character::isLetter) == end || isUnspaced(text, end, end + 1))) {
            return end;
        }
        end = skip(text, start, c -> Character.isLetter(c) || isNumeral(c));
        end = end == start ? end : skip(text, end, c -> Character.isLetter(c) || isNumeral(c) || isMark(c));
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

    /** An accent, or a vowel sign. */
    private static boolean isMark(int c) {
        return Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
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
        return byScript(lowerCaseWord).isStopWord(lowerCaseWord);
    }

    public static String stem(String lowerCaseWord) {
        if (Character.isDigit(lowerCaseWord.charAt(0))) {
            return lowerCaseWord
                    .codePoints()
                    .filter(c -> c != ',')
                    .map(c -> Character.isDigit(c) ? '0' + Character.digit(c, 10) : c)
                    .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                    .toString();
        }
        return lowerCaseWord.length() > LONGEST_KEPT
                ? snowball(lowerCaseWord)
                : STEMS.get(lowerCaseWord, Words::snowball);
    }

    private static String snowball(String lowerCaseWord) {
        Language language = byScript(lowerCaseWord);
        return language.stem(
                language == Language.ENGLISH || language == Language.ARABIC
                        ? withoutAccents(lowerCaseWord)
                        : Normalizer.normalize(lowerCaseWord, Normalizer.Form.NFKC));
    }

    private static Language byScript(String word) {
        return switch (UScript.getScript(word.codePointAt(0))) {
            case UScript.LATIN, UScript.COMMON, UScript.GREEK -> Language.ENGLISH;
            case UScript.CYRILLIC -> Language.RUSSIAN;
            case UScript.ARABIC -> Language.ARABIC;
            default -> Language.OTHER;
        };
    }

    /** The length as a word processor counts it. */
    public static int count(String text) {
        return isUnspaced(text, 0, text.length()) ? spans(text).size() : new StringTokenizer(text).countTokens();
    }

    /** True for text with nothing visible in it. */
    public static boolean isBlank(String text) {
        return text.codePoints()
                .allMatch(c -> Character.isWhitespace(c)
                        || Character.isSpaceChar(c)
                        || Character.isISOControl(c)
                        || Character.getType(c) == Character.FORMAT);
    }

    public static String withoutAccents(String word) {
        return word.chars().allMatch(c -> c < 128)
                ? word
                : Normalizer.normalize(word, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
    }

    public static Set<String> termSet(String text) {
        return Set.copyOf(terms(text));
    }

    /** Chinese and Japanese have no spaces, so one between their characters is where a line was broken. */
    public static String withoutWrapping(String text) {
        return WRAP.matcher(text).replaceAll("");
    }
}
