package dev.plumbline.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.index.tables.TableStore;
import dev.plumbline.text.TableText;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** The documents that were lately read. A version never changes, so no entry goes stale. */
@Component
class DocumentTexts {
    private static final int MOST_CHARACTERS = 16_000_000;

    private final ChunkStore chunks;
    private final TableStore tables;
    private final Cache<String, DocumentText> byVersion = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<String, DocumentText>weigher((version, text) -> Math.min(
                    MOST_CHARACTERS / 2,
                    text.chunks().stream()
                            .mapToInt(chunk -> chunk.titled().length())
                            .sum()))
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    DocumentTexts(ChunkStore chunks, TableStore tables) {
        this.tables = tables;
        this.chunks = chunks;
    }

    /** It has no chunks if the document was replaced meanwhile. */
    DocumentText of(Hit hit) {
        return of(hit.place().version());
    }

    DocumentText of(String version) {
        DocumentText text = byVersion.get(version, key -> {
            List<TableText.Place> places = tables.placesIn(key);
            return DocumentText.of(chunks.inOrder(key), places);
        });
        if (text.chunks().isEmpty()) {
            byVersion.invalidate(version);
        }
        return text;
    }
}
