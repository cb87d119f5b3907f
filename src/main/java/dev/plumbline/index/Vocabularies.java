package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.models.Similarity;
import java.util.List;
import org.springframework.stereotype.Component;

/** Counts the corpus's words apart for each visibility, so that a scope's vocabulary holds nothing from outside it. */
@Component
public class Vocabularies {
    private final ChunkStore chunks;
    private final Similarity similarity;
    private volatile WordCounts counts = new WordCounts();

    Vocabularies(ChunkStore chunks, Similarity similarity) {
        this.chunks = chunks;
        this.similarity = similarity;
    }

    public Vocabulary of(Scope scope) {
        return new Vocabulary(counts, scope, similarity);
    }

    /** Counts afresh, and then swaps the counts in, so that a question asked meanwhile sees the old ones. */
    public void load() {
        WordCounts fresh = new WordCounts();
        chunks.forEachText((text, visibility) -> fresh.count(text, visibility, 1));
        counts = fresh;
    }

    public void replace(List<Chunk> removed, List<Chunk> added) {
        added.forEach(chunk -> count(chunk, 1));
        removed.forEach(chunk -> count(chunk, -1));
    }

    private void count(Chunk chunk, int change) {
        counts.count(DocumentText.named(chunk.passage()).titled(), chunk.visibility(), change);
    }
}
