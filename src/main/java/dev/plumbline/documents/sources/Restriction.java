package dev.plumbline.documents.sources;

import java.util.List;
import java.util.Locale;

/**
 * A folder, and the groups that may read what is in it.
 *
 * @param folder in lower case and with its last slash, as "hr/pay/"; empty for all documents
 */
public record Restriction(String folder, List<String> groups) {
    /** For one file alone. */
    public static Restriction ofFile(String path, List<String> groups) {
        return new Restriction(path.toLowerCase(Locale.ROOT) + "/", groups);
    }

    public boolean covers(String path) {
        return (path.toLowerCase(Locale.ROOT) + "/").startsWith(folder);
    }

    /** True if this folder is the one at the path, or lies below it. */
    public boolean isWithin(String path) {
        return folder.startsWith(path.toLowerCase(Locale.ROOT) + "/");
    }

    /** True if this folder lies below the other, so that its groups take the place of the other's. */
    public boolean isBelow(Restriction other) {
        return folder.startsWith(other.folder) && !folder.equals(other.folder);
    }
}
