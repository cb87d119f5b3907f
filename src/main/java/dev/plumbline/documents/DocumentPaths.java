package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.PageFetcher;
import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Arrays;

/** The names of documents: a relative path, or a web page's URL. */
public final class DocumentPaths {
    private static final int LONGEST_PATH = 500;

    private DocumentPaths() {}

    /** What follows /api/v1/documents in a document's address. */
    public static String address(String path) {
        return isUrl(path)
                ? "?url=" + URLEncoder.encode(path, UTF_8)
                : "/" + URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    }

    public static boolean isUrl(String name) {
        return name.matches("(?s)https?://.*");
    }

    public static String of(String name) {
        return isUrl(name) ? PageFetcher.normalize(name) : ofFile(name);
    }

    /** The path as it is stored, or why it cannot be one. */
    public static String ofFile(String name) {
        String path = Normalizer.normalize(name, Normalizer.Form.NFC);
        if (path.length() > LONGEST_PATH
                || path.matches("(?s).*[\\\\\\p{Cc}].*|[A-Za-z]:.*")
                || Arrays.stream(path.split("/", -1)).anyMatch(part -> part.matches("\\.{0,2}|\\s+"))) {
            throw Problem.invalid("A document's path must be relative, such as hr/leave.pdf: at most " + LONGEST_PATH
                    + " characters, with no \"..\", backslash or empty part.");
        }
        return path;
    }
}
