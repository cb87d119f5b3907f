package dev.plumbline.index;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.text.Acronym;
import dev.plumbline.text.Words;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** For each word, stem and defined acronym, how many passages have it under each visibility. */
final class WordCounts {
    static final Predicate<String> CORRECTABLE = Pattern.compile("[a-z]{4,30}").asMatchPredicate();

    /** A corpus can have a visibility for each document, so they are interned and kept in the smallest of maps. */
    static final class Counts<K> {
        private final Map<K, IdentityHashMap<Visibility, Integer>> byKey = new HashMap<>();

        private synchronized void add(K key, Visibility interned, int change) {
            IdentityHashMap<Visibility, Integer> counts = byKey.computeIfAbsent(key, first -> new IdentityHashMap<>(1));
            counts.compute(interned, (same, count) -> {
                int sum = (count == null ? 0 : count) + change;
                return sum > 0 ? sum : null;
            });
            if (counts.isEmpty()) {
                byKey.remove(key);
            }
        }

        synchronized boolean has(K key, Scope scope) {
            return byKey.containsKey(key) && byKey.get(key).keySet().stream().anyMatch(scope::admits);
        }

        /** The counts within the scope of those keys that are wanted and occur there. */
        synchronized Map<K, Integer> within(Scope scope, Predicate<K> wanted) {
            Map<K, Integer> found = new HashMap<>();
            byKey.forEach((key, counts) -> {
                if (wanted.test(key)) {
                    counts.forEach((visibility, count) -> {
                        if (scope.admits(visibility)) {
                            found.merge(key, count, Integer::sum);
                        }
                    });
                }
            });
            return found;
        }
    }

    final Counts<String> words = new Counts<>();
    final Counts<String> stems = new Counts<>();
    final Counts<Acronym> acronyms = new Counts<>();
    private final Interner<Visibility> visibilities = Interners.newWeakInterner();

    /** Counts a passage in with a change of 1, and out with -1. */
    void count(String passage, Visibility visibility, int change) {
        Visibility interned = visibilities.intern(visibility);
        Acronym.definedIn(passage).forEach(acronym -> acronyms.add(acronym, interned, change));
        Words.of(passage).stream().distinct().filter(CORRECTABLE).forEach(word -> {
            words.add(word, interned, change);
            stems.add(Words.stem(word), interned, change);
        });
    }
}
