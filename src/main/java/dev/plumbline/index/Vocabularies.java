package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.models.Similarity;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Counts the corpus's words apart for each set of tags and groups, so that a scope's vocabulary holds nothing from outside it. */
@Component
public class Vocabularies {
    private final ChunkStore chunks;
    private final Similarity similarity;
    private volatile Map<Visibility, WordCounts> byVisibility = new ConcurrentHashMap<>();

    Vocabularies(ChunkStore chunks, Similarity similarity) {
        this.chunks = chunks;
        this.similarity = similarity;
    }

    public Vocabulary of(Scope scope) {
        return new Vocabulary(
                byVisibility.entrySet().stream()
                        .filter(each -> scope.admits(each.getKey()))
                        .map(Map.Entry::getValue)
                        .toList(),
                similarity);
    }

    /** Counts afresh, and then swaps the counts in, so that a question asked meanwhile sees the old ones. */
    public void load() {
        Map<Visibility, WordCounts> fresh = new ConcurrentHashMap<>();
        chunks.forEachText((text, visibility) ->
                fresh.computeIfAbsent(visibility, key -> new WordCounts()).count(text, 1));
        byVisibility = fresh;
    }

    public void replace(List<Chunk> removed, List<Chunk> added) {
        added.forEach(chunk -> count(chunk, 1));
        removed.forEach(chunk -> count(chunk, -1));
    }

    private void count(Chunk chunk, int change) {
        byVisibility.compute(chunk.visibility(), (visibility, known) -> {
            WordCounts counts = known == null ? new WordCounts() : known;
            counts.count(DocumentText.named(chunk.passage()).titled(), change);
            return counts.passages.get() > 0 ? counts : null;
        });
    }
}
