package dev.plumbline.text;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.ibm.icu.lang.UScript;
import com.ibm.icu.text.UnicodeSet;
import com.ibm.icu.util.LocaleData;
import com.ibm.icu.util.ULocale;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;

/** The language of a text, told by its script, by ICU's alphabets and by Lucene's stop words. Of two that fit equally, the earlier is taken. */
public enum Language {
    ENGLISH("en", EnglishStemmer::new),
    GERMAN("de", GermanStemmer::new),
    SPANISH("es", SpanishStemmer::new),
    FRENCH("fr", FrenchStemmer::new),
    PORTUGUESE("pt", PortugueseStemmer::new),
    ITALIAN("it", ItalianStemmer::new),
    DUTCH("nl", DutchStemmer::new),
    SWEDISH("sv", SwedishStemmer::new),
    DANISH("da", DanishStemmer::new),
    FINNISH("fi", FinnishStemmer::new),
    RUSSIAN("ru", RussianStemmer::new),
    ARABIC("ar", ArabicStemmer::new),
    CHINESE("zh", null),
    JAPANESE("ja", null),
    /** Seen to be none of the above. */
    OTHER("", null),
    /** Too few words to tell, as in "parking permit cost". */
    UNKNOWN("", null);

    private static final int SAMPLE = 500;
    private static final List<Language> LATIN = List.copyOf(EnumSet.range(ENGLISH, FINNISH));

    /** A language other than English needs this many words of its own, and this share of all: "per diem" is no Italian. */
    private static final int LEAST_SIGNS = 2;

    private static final double LEAST_SHARE = 0.15;

    public final String code;

    @SuppressWarnings("ImmutableEnumChecker") // a constructor
    private final @Nullable Supplier<SnowballStemmer> stemmer;

    private static final Map<Language, CharArraySet> STOP_WORDS = new ConcurrentHashMap<>();
    private static final Map<Language, UnicodeSet> ALPHABETS = new ConcurrentHashMap<>();

    Language(String code, @Nullable Supplier<SnowballStemmer> stemmer) {
        this.code = code;
        this.stemmer = stemmer;
    }

    /** Its opening decides, less the targets of links. */
    public static Language of(String text) {
        String sample = Markup.withoutLinks(StringUtils.truncate(text, SAMPLE));
        List<String> words = Words.spans(sample).stream()
                .map(word -> word.in(sample))
                .filter(word -> Character.isLetter(word.codePointAt(0)))
                .toList();
        List<String> others = words.stream()
                .filter(word -> word.charAt(0) >= 0x370
                        && UScript.getScript(word.codePointAt(0)) != UScript.LATIN
                        && (word.length() > 1 || word.charAt(0) >= 0x400))
                .toList();
        return 3 * others.size() > words.size()
                ? byScript(String.join("", others).toLowerCase(Locale.ROOT))
                : byWords(words);
    }

    private static Language byScript(String letters) {
        if (letters.codePoints()
                .anyMatch(c -> UScript.getScript(c) == UScript.HIRAGANA || UScript.getScript(c) == UScript.KATAKANA)) {
            return JAPANESE;
        }
        return UScript.getScript(letters.codePointAt(0)) == UScript.HAN
                ? CHINESE
                : Stream.of(RUSSIAN, ARABIC)
                        .filter(language -> language.spells(letters.replaceAll("[\\p{ASCII}\\p{Lm}]", "")))
                        .findFirst()
                        .orElse(OTHER);
    }

    private static Language byWords(List<String> words) {
        Map<Language, Integer> signs = new EnumMap<>(Language.class);
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).toLowerCase(Locale.ROOT).replace('’', '\'');
            // A name or an acronym says nothing of the language around it.
            if (word.length() > 1
                    && (i == 0 || Character.isLowerCase(words.get(i).charAt(0)))
                    && seen.add(word)) {
                boolean isAscii = CharMatcher.ascii().matchesAllOf(word);
                List<Language> fitting = LATIN.stream()
                        .filter(language -> language.isStopWord(word) || (!isAscii && language.spells(word)))
                        .toList();
                (fitting.isEmpty() && !isAscii ? List.of(OTHER) : fitting)
                        .forEach(language -> signs.merge(language, 1, Integer::sum));
            }
        }
        int english = signs.getOrDefault(ENGLISH, 0);
        boolean isEnglish = english >= LEAST_SIGNS || (english > 0 && signs.size() == 1); // "in" is German too
        return signs.entrySet().stream()
                .filter(each -> each.getKey() == ENGLISH
                        ? isEnglish
                        : each.getValue() >= Math.max(LEAST_SIGNS, LEAST_SHARE * seen.size()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(UNKNOWN);
    }

    /** The first of the texts that shows its language decides. */
    public static Language ofFirst(String... texts) {
        return Stream.of(texts)
                .map(Language::of)
                .filter(language -> language != UNKNOWN)
                .findFirst()
                .orElse(UNKNOWN);
    }

    public boolean mayBeEnglish() {
        return this == ENGLISH || this == UNKNOWN;
    }

    /** True for one that is written in Latin letters, has a stemmer, and is not English. */
    public boolean sharesItsLettersWithEnglish() {
        return this != ENGLISH && LATIN.contains(this);
    }

    public boolean isStopWord(String lowerCaseWord) {
        return stemmer != null
                && STOP_WORDS.computeIfAbsent(this, Language::readStopWords).contains(lowerCaseWord);
    }

    public String stem(String lowerCaseWord) {
        if (stemmer == null) {
            return lowerCaseWord;
        }
        SnowballStemmer snowball = stemmer.get();
        snowball.setCurrent(lowerCaseWord);
        snowball.stem();
        return snowball.getCurrent().isEmpty() ? lowerCaseWord : snowball.getCurrent();
    }

    private boolean spells(String lowerCaseWord) {
        return ALPHABETS
                .computeIfAbsent(
                        this,
                        language -> LocaleData.getExemplarSet(new ULocale(code), 0)
                                .cloneAsThawed()
                                .add('\'')
                                .freeze())
                .containsAll(lowerCaseWord);
    }

    private CharArraySet readStopWords() {
        if (this == ARABIC) {
            return ArabicAnalyzer.getDefaultStopSet();
        }
        try (InputStream list = requireNonNull(
                SnowballFilter.class.getResourceAsStream(name().toLowerCase(Locale.ROOT) + "_stop.txt"))) {
            return WordlistLoader.getSnowballWordSet(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
