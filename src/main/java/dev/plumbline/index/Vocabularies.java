package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.models.Embedder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Counts the corpus's words apart for each set of tags, so that a scope's vocabulary holds nothing from outside it. */
@Component
public class Vocabularies {
    private final ChunkStore chunks;
    private final Embedder embedder;
    private volatile Map<List<String>, WordCounts> byTags = new ConcurrentHashMap<>();

    Vocabularies(ChunkStore chunks, Embedder embedder) {
        this.chunks = chunks;
        this.embedder = embedder;
    }

    public Vocabulary of(Scope scope) {
        return new Vocabulary(
                byTags.entrySet().stream()
                        .filter(each -> scope.admits(each.getKey()))
                        .map(Map.Entry::getValue)
                        .toList(),
                embedder);
    }

    /** Counts afresh, and then swaps the counts in, so that a question asked meanwhile sees the old ones. */
    public void load() {
        Map<List<String>, WordCounts> fresh = new ConcurrentHashMap<>();
        chunks.forEachText((text, tags) ->
                fresh.computeIfAbsent(tags, key -> new WordCounts()).count(text, 1));
        byTags = fresh;
    }

    public void replace(List<Chunk> removed, List<Chunk> added) {
        added.forEach(chunk -> count(chunk, 1));
        removed.forEach(chunk -> count(chunk, -1));
    }

    private void count(Chunk chunk, int change) {
        byTags.compute(chunk.tags(), (tags, known) -> {
            WordCounts counts = known == null ? new WordCounts() : known;
            counts.count(DocumentText.named(chunk.passage()).titled(), change);
            return counts.passages.get() > 0 ? counts : null;
        });
    }
}
