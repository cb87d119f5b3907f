package dev.plumbline.index;

import org.jspecify.annotations.Nullable;

/** Where the documents are on the web. */
public interface Originals {
    /** Null for a document that has no address of its own, such as an upload. */
    @Nullable
    String urlOf(String path);
}
