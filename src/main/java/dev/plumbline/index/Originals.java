package dev.plumbline.index;

import org.jspecify.annotations.Nullable;

/** What is known of the documents' originals. */
public interface Originals {
    /** Null for a document that has no address of its own, such as an upload. */
    @Nullable
    String urlOf(String path);

    /** The date that the file gives for itself, as 2026-03-01. */
    @Nullable
    String dateOf(String path);

    /** True while a newer version waits to take the place of the one that answers. */
    boolean isOutdated(String path);
}
