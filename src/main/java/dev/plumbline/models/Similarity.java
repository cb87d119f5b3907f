package dev.plumbline.models;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Language;
import dev.plumbline.text.Words;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Says how alike texts are, for the decisions whose thresholds were chosen on the built-in embedder. So it uses that one, whichever
 * the search does. Text that it cannot read is compared by its words.
 */
@Component
public class Similarity {
    private final LocalModels models;

    public Similarity(LocalModels models) {
        this.models = models;
    }

    /** The cosine of each passage with the query; or in another language, the share of the query's words that it has. */
    public List<Double> of(String query, List<String> passages, Priority priority) {
        if (!reads(query)) {
            Set<String> asked = keyWords(query);
            return passages.stream()
                    .map(passage -> (double) Words.termSet(passage).stream()
                                    .filter(asked::contains)
                                    .count()
                            / Math.max(1, asked.size()))
                    .toList();
        }
        float[] asked = models.builtIn().embedQueries(List.of(query), priority).get(0);
        return models.builtIn().embed(passages, priority).stream()
                .map(vector -> Vectors.cosine(asked, vector))
                .toList();
    }

    /** A vector of length one for each short text. */
    public List<float[]> vectors(List<String> texts, Priority priority) {
        Iterator<float[]> embedded =
                models.builtIn().embedQueries(texts, priority).iterator();
        return texts.stream()
                .map(text -> {
                    float[] vector = embedded.next();
                    return reads(text) ? vector : ofWords(text, vector.length);
                })
                .toList();
    }

    private static float[] ofWords(String text, int dimensions) {
        float[] vector = new float[dimensions];
        keyWords(text).forEach(word -> vector[Math.floorMod(word.hashCode(), dimensions)]++);
        return Vectors.normalized(vector);
    }

    private static Set<String> keyWords(String text) {
        Language language = Language.of(text);
        return Words.termSet(Words.of(text).stream()
                .filter(word -> !language.isStopWord(word))
                .collect(joining(" ")));
    }

    /** The name that its vectors are stored under. */
    public String name() {
        return models.builtIn().name();
    }

    public boolean reads(String text) {
        return models.builtIn().reads(text);
    }

    /** True for some 20,000 common English words. */
    public boolean isCommonWord(String word) {
        return models.builtIn().countTokens(word) == 1;
    }

    /** Stricter than {@link #reads}: most of the words must be common ones. */
    public boolean knowsWordsOf(String text) {
        List<String> words = Words.of(text).stream()
                .filter(word -> Character.isLetter(word.codePointAt(0)))
                .limit(40)
                .toList();
        return reads(text) && 2 * words.stream().filter(this::isCommonWord).count() >= words.size();
    }
}
