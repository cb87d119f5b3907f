package dev.plumbline.documents.connectors.tree;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A file or a folder, as the source describes it.
 *
 * @param parent empty for the root
 * @param stamp changes with the content
 * @param export the media type in which a file that has no bytes of its own is asked for; else empty
 * @param inherits true only if the source says that it has exactly its folder's readers
 */
public record Entry(
        String id,
        String parent,
        String name,
        boolean isFolder,
        String stamp,
        String url,
        long size,
        @Nullable LocalDate changed,
        String export,
        boolean inherits) {
    /** The day of a time such as 2027-03-01T09:30:00Z; null for any other text. */
    public static @Nullable LocalDate dayOf(String time) {
        return time.matches("\\d{4}-\\d\\d-\\d\\dT.*") ? LocalDate.parse(time.substring(0, 10)) : null;
    }

    public static Entry root(String id) {
        return new Entry(id, "", "", true, "", "", 0, null, "", false);
    }
}
