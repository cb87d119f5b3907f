package dev.plumbline.documents;

/**
 * Documents that are kept although their originals cannot be found.
 *
 * @param path of the folder, file or source; "/" is the whole corpus folder
 */
public record Missing(String path, int documents, String reason) {
    /** True for the path itself, for a folder around it, and for "/". */
    public boolean isWithin(String folder) {
        return (path + "/").startsWith((folder + "/").replaceFirst("^/+", "").replaceFirst("/+$", "/"));
    }
}
