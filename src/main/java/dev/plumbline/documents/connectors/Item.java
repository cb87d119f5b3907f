package dev.plumbline.documents.connectors;

import dev.plumbline.documents.SourceDocuments;
import java.io.IOException;
import java.util.Optional;

/**
 * A document in a source's listing.
 *
 * @param path within the source
 * @param stamp changes when the document does, such as an ETag
 * @param url where people read it, or empty
 * @param size in bytes; 0 if unknown
 */
public record Item(SyncRun run, String path, String stamp, String url, long size, Download download) {

    /** Called only if the stamp has changed. Gives nothing for a document that has gone since it was listed. */
    public interface Download {
        Optional<SourceDocuments.Copy> get() throws IOException;
    }
}
