package dev.plumbline.documents.sources;

import dev.plumbline.access.Visibility;
import dev.plumbline.documents.formats.outline.Unreadable;

/**
 * A version of a document that should be in the index: the body of the ingest route.
 *
 * @param size in bytes
 * @param given the tags and groups that it was uploaded with
 * @param upload its row among the uploads, or 0 for a file of the folder
 */
public record DocumentVersion(
        String path,
        Origin origin,
        String version,
        long size,
        Visibility given,
        String contentType,
        long upload,
        Content content) {

    /** Gives the bytes when their turn comes. */
    public interface Content {
        byte[] read() throws Unreadable;
    }
}
