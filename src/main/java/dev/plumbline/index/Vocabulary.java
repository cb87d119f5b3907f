package dev.plumbline.index;

import dev.plumbline.models.Embedder;
import dev.plumbline.text.Questions;
import dev.plumbline.text.Span;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.lucene.search.spell.LuceneLevenshteinDistance;
import org.springframework.stereotype.Component;

/** The words of the corpus, for correcting a question's spelling towards them. */
@Component
public class Vocabulary {
    private static final Pattern CORRECTABLE = Pattern.compile("[a-z]{4,30}");

    private final Map<String, Integer> counts = new ConcurrentHashMap<>();
    private final Map<String, Integer> stems = new ConcurrentHashMap<>();
    private final AtomicInteger passages = new AtomicInteger();
    private final ChunkStore chunks;
    private final Embedder embedder;

    public Vocabulary(ChunkStore chunks, Embedder embedder) {
        this.chunks = chunks;
        this.embedder = embedder;
    }

    /** Counts afresh, and then swaps the counts in, so that a question asked meanwhile sees the old ones. */
    public void load() {
        Vocabulary fresh = new Vocabulary(chunks, embedder);
        chunks.forEachText(text -> fresh.count(text, 1));
        counts.putAll(fresh.counts);
        counts.keySet().retainAll(fresh.counts.keySet());
        stems.putAll(fresh.stems);
        stems.keySet().retainAll(fresh.stems.keySet());
        passages.set(fresh.passages());
    }

    public void replace(List<Chunk> removed, List<Chunk> added) {
        added.forEach(chunk -> count(chunk.passage().titled(), 1));
        removed.forEach(chunk -> count(chunk.passage().titled(), -1));
    }

    /** How many passages the words were counted in. */
    public int passages() {
        return passages.get();
    }

    private void count(String text, int change) {
        passages.addAndGet(change);
        Words.of(text).stream()
                .distinct()
                .filter(CORRECTABLE.asMatchPredicate())
                .forEach(word -> {
                    counts.merge(word, change, (a, b) -> a + b <= 0 ? null : a + b);
                    stems.merge(Words.stem(word), change, (a, b) -> a + b <= 0 ? null : a + b);
                });
    }

    /** True when the text has a word that no document has, in any form. */
    public boolean lacksAWordOf(String text) {
        return Questions.keyWords(text).stream()
                .filter(CORRECTABLE.asMatchPredicate())
                .map(Words::stem)
                .anyMatch(stem -> stem.length() > 3 && !stems.containsKey(stem));
    }

    /** The text with each unknown word replaced by the nearest word of the corpus, where one is near. */
    public String correct(String text) {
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
        return CORRECTABLE.matcher(word).matches() && !counts.containsKey(word) && embedder.countTokens(word) > 1;
    }

    private Optional<String> nearest(String word) {
        int allowed = word.length() >= 8 ? 2 : 1;
        return counts.entrySet().stream()
                .filter(known -> known.getKey().charAt(0) == word.charAt(0)
                        && Math.abs(known.getKey().length() - word.length()) <= allowed)
                .filter(known -> edits(word, known.getKey()) <= allowed)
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
