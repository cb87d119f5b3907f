package dev.plumbline.documents;

import dev.plumbline.access.Visibility;
import dev.plumbline.documents.sources.Origin;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is on record about a document.
 *
 * @param ownTags those of its tags that come from its path and its front matter
 * @param failure why it could not be read; null when it is searchable
 * @param note what was left out or may have been misread, or why a newer version was not taken
 * @param date the document's own, or else that of its last commit, as 2026-03-01
 * @param contentHash of its bytes; empty if they could not be had
 */
public record DocumentRecord(
        String path,
        Origin origin,
        String version,
        List<String> ownTags,
        Visibility visibility,
        long size,
        int chunks,
        @Nullable String failure,
        @Nullable String note,
        Instant updatedAt,
        @Nullable String title,
        @Nullable String date,
        String contentHash) {

    DocumentRecord with(Visibility changed) {
        return new DocumentRecord(
                path,
                origin,
                version,
                ownTags,
                changed,
                size,
                chunks,
                failure,
                note,
                updatedAt,
                title,
                date,
                contentHash);
    }
}
