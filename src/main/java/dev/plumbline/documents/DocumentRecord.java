package dev.plumbline.documents;

import dev.plumbline.documents.sources.Origin;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is on record about a document.
 *
 * @param failure why it could not be read; null when it is searchable
 * @param note what part could not be read, or why a newer version was not taken
 */
public record DocumentRecord(
        String path,
        Origin origin,
        String version,
        List<String> tags,
        long size,
        int chunks,
        @Nullable String failure,
        @Nullable String note,
        Instant updatedAt) {
    DocumentRecord updatedAt(Instant time) {
        return new DocumentRecord(path, origin, version, tags, size, chunks, failure, note, time);
    }
}
