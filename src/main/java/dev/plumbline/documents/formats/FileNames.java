package dev.plumbline.documents.formats;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that no source of documents reads. */
public final class FileNames {
    private static final Pattern IGNORED = Pattern.compile("(?s)\\..*|~\\$.*|.*~|__MACOSX");

    private FileNames() {}

    /** True for dot files, for the lock and backup files of editors, and for all in a folder so named. */
    public static boolean isIgnored(String path) {
        return Stream.of(path.split("/", -1)).anyMatch(IGNORED.asMatchPredicate());
    }
}
