package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Acronym;
import dev.plumbline.text.Code;
import dev.plumbline.text.Span;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.search.spell.LuceneLevenshteinDistance;

/** The words of the documents within one scope, for correcting a question's spelling towards them. */
public final class Vocabulary {
    private final WordCounts counts;
    private final Similarity similarity;
    private final Scope scope;

    Vocabulary(WordCounts counts, Scope scope, Similarity similarity) {
        this.scope = scope;
        this.counts = counts;
        this.similarity = similarity;
    }

    /** The other form of each acronym in the question that the documents define. Of two long forms, the more often defined counts. */
    public List<Acronym.Alias> aliases(String question) {
        Set<String> words = Set.copyOf(Words.of(question));
        Set<String> seen = new HashSet<>();
        return counts
                .acronyms
                .within(
                        scope,
                        each -> words.contains(each.letters().toLowerCase(Locale.ROOT))
                                || words.containsAll(Words.of(each.longForm())))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<Acronym, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(each -> each.getKey().longForm()))
                .flatMap(each -> each.getKey().aliasFor(question).stream())
                .filter(alias -> seen.add(alias.asked().toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** True when the text has a word that no document has, in any form. */
    public boolean lacksAWordOf(String text) {
        return Words.of(text).stream()
                .filter(word -> !Words.isStopWord(word))
                .filter(WordCounts.CORRECTABLE)
                .map(Words::stem)
                .anyMatch(stem -> stem.length() > 3 && !counts.stems.has(stem, scope));
    }

    /** The text with each unknown word replaced by the nearest word of the corpus, where one is near. Text with a code stays. */
    public String correct(String text) {
        if (!Code.in(text).isEmpty()) {
            return text;
        }
        StringBuilder corrected = new StringBuilder();
        int done = 0;
        for (Span span : Words.spans(text)) {
            String word = span.in(text).toLowerCase(Locale.ROOT);
            boolean acronym = span.in(text).equals(word.toUpperCase(Locale.ROOT)) && word.length() <= 5;
            if (!acronym && isUnknown(word)) {
                corrected.append(text, done, span.start()).append(nearest(word).orElse(span.in(text)));
                done = span.end();
            }
        }
        return corrected.append(text, done, text.length()).toString();
    }

    /** A word that is one token to the embedder is among some 20,000 common English words, so it is no slip. */
    private boolean isUnknown(String word) {
        return WordCounts.CORRECTABLE.test(word) && !counts.words.has(word, scope) && !similarity.isCommonWord(word);
    }

    private Optional<String> nearest(String word) {
        int allowed = word.length() >= 8 ? 2 : 1;
        return counts
                .words
                .within(
                        scope,
                        known -> known.charAt(0) == word.charAt(0)
                                && Math.abs(known.length() - word.length()) <= allowed
                                && edits(word, known) <= allowed)
                .entrySet()
                .stream()
                .min(Comparator.<Map.Entry<String, Integer>>comparingInt(known -> edits(word, known.getKey()))
                        .thenComparingInt(known -> -known.getValue())
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey);
    }

    /** Insertions, deletions, changes and swaps. Lucene reports them as a share of the shorter word. */
    private static int edits(String a, String b) {
        return Math.round((1 - new LuceneLevenshteinDistance().getDistance(a, b)) * Math.min(a.length(), b.length()));
    }
}
