package dev.plumbline.text.english;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A text as the checker compares it: what it is about, and its numbers apart.
 *
 * @param words a word of the text for each of its stems, in order
 */
public record Wording(Map<String, String> words, List<Quantity> quantities) {
    /** Words that arrange an answer without adding to what it says. */
    private static final Set<String> CONNECTIVES = Set.copyOf(Words.terms("""
            according additionally also another answer article based because both certain different etc example finally first following furthermore
            generally given here however include instance like mentioned moreover next one other overall passage per provided several
            specific state step therefore through typically use using various way well"""));

    private static final Pattern REFERENCE = Pattern.compile(
            "(?i)\\b(?:passages?|steps?|sources?|options?) \\d{1,2}(?:(?:,| and| to|-) ?\\d{1,2}\\b){0,3}\\b");

    private static final Pattern MONTH =
            Pattern.compile("january|february|march|april|june|july|august|sept|september|october|november|december");
    private static final Map<String, String> SCALES = Map.of("fahrenheit", "f", "celsius", "c");

    /** The same passages are compared again and again, and finding their numbers is slow. Weighed in characters. */
    private static final Cache<String, Wording> RECENT = Caffeine.newBuilder()
            .maximumWeight(2_000_000)
            .<String, Wording>weigher((text, wording) -> text.length())
            .executor(Runnable::run)
            .build();

    public static Wording of(String whole) {
        return RECENT.get(whole, Wording::read);
    }

    private static Wording read(String whole) {
        String text = REFERENCE.matcher(whole).replaceAll(" ");
        Map<String, String> words = new LinkedHashMap<>();
        String bare = Quantity.removedFrom(text);
        for (String word : Words.of(bare)) {
            if (!Words.isGrammar(word) && !CONNECTIVES.contains(Words.stem(word))) {
                words.putIfAbsent(key(word).intern(), word.intern()); // a long source repeats most of its words
            }
        }
        return new Wording(
                Collections.unmodifiableMap(words), bare.equals(text) ? List.of() : List.copyOf(Quantity.in(text)));
    }

    /** The stem's start, so that "approval" meets "approves" and "America" meets "American". */
    static String key(String word) {
        String stem =
                MONTH.matcher(word).matches() ? word.substring(0, 3) : SCALES.getOrDefault(word, Words.stem(word));
        return stem.substring(0, Math.min(stem.length(), 6));
    }

    public Set<String> terms() {
        return words.keySet();
    }

    public int size() {
        return words.size() + quantities.size();
    }

    /** True when the source lacks one of this text's figures, and gives another of the same kind in its place. */
    public boolean hasFigureAtOddsWith(Wording source) {
        return quantities.stream()
                .anyMatch(figure -> !source.has(figure)
                        && source.quantities().stream()
                                .anyMatch(stated -> stated.isComparableTo(figure) && !has(stated)));
    }

    public boolean has(Quantity quantity) {
        return quantities.stream().anyMatch(quantity::agreesWith);
    }
}
