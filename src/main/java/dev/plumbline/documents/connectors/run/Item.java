package dev.plumbline.documents.connectors.run;

import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.rights.Rule;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A document in a source's listing.
 *
 * @param path within the source
 * @param stamp changes when the document does, such as an ETag
 * @param url where people read it, or empty
 * @param size in bytes; 0 if unknown
 * @param id the source's own, which outlasts a rename; empty if it has none
 * @param rule null unless the source's own rights hold
 */
public record Item(
        SyncRun run,
        String path,
        String stamp,
        String url,
        long size,
        Download download,
        String id,
        @Nullable Rule rule) {
    public Item(SyncRun run, String path, String stamp, String url, long size, Download download) {
        this(run, path, stamp, url, size, download, "", null);
    }

    /** Called only if the stamp has changed. Gives nothing for a document that has gone since it was listed. */
    public interface Download {
        Optional<SourceDocuments.Copy> get() throws IOException;
    }
}
