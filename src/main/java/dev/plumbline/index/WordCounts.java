package dev.plumbline.index;

import dev.plumbline.text.Acronym;
import dev.plumbline.text.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** For each word, stem and defined acronym, how many of some passages have it. */
final class WordCounts {
    static final Predicate<String> CORRECTABLE = Pattern.compile("[a-z]{4,30}").asMatchPredicate();

    final Map<String, Integer> words = new ConcurrentHashMap<>();
    final Map<String, Integer> stems = new ConcurrentHashMap<>();
    final Map<Acronym, Integer> acronyms = new ConcurrentHashMap<>();
    final AtomicInteger passages = new AtomicInteger();

    /** Counts a passage in with a change of 1, and out with -1. */
    void count(String passage, int change) {
        passages.addAndGet(change);
        Acronym.definedIn(passage)
                .forEach(acronym -> acronyms.merge(acronym, change, (a, b) -> a + b <= 0 ? null : a + b));
        Words.of(passage).stream().distinct().filter(CORRECTABLE).forEach(word -> {
            words.merge(word, change, (a, b) -> a + b <= 0 ? null : a + b);
            stems.merge(Words.stem(word), change, (a, b) -> a + b <= 0 ? null : a + b);
        });
    }
}
