package dev.plumbline.index;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.index.tables.TableStore;
import dev.plumbline.text.TableText;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** The documents that were lately read. A version never changes, and the marks of what is outdated are in the key, so no entry goes stale. */
@Component
class DocumentTexts {
    private static final int MOST_CHARACTERS = 16_000_000;

    private final ChunkStore chunks;
    private final TableStore tables;
    private final Outdated outdated;
    private final Cache<String, DocumentText> byVersion = Caffeine.newBuilder()
            .maximumWeight(MOST_CHARACTERS)
            .<String, DocumentText>weigher((version, text) -> Math.min(
                    MOST_CHARACTERS / 2,
                    text.chunks().stream()
                            .mapToInt(chunk -> chunk.titled().length())
                            .sum()))
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();

    DocumentTexts(ChunkStore chunks, TableStore tables, Outdated outdated) {
        this.outdated = outdated;
        this.tables = tables;
        this.chunks = chunks;
    }

    /** It has no chunks if the document was replaced meanwhile. */
    DocumentText of(Hit hit) {
        return of(hit.place().version());
    }

    DocumentText of(String version) {
        Outdated.Marks marks = outdated.lastRead();
        String key = version + " " + marks.stamp();
        DocumentText text = byVersion.get(key, absent -> {
            List<TableText.Place> places = tables.placesIn(version);
            return DocumentText.of(chunks.inOrder(version, marks), places);
        });
        if (text.chunks().isEmpty()) {
            byVersion.invalidate(key);
        }
        return text;
    }
}
