package dev.plumbline.documents.formats.office;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** POI opens only the usual, Transitional form of Office Open XML. The Strict form differs from it in the names of its namespaces. */
public final class StrictFiles {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";
    private static final Pattern NAME = Pattern.compile("(?<=[\"'])" + Pattern.quote(STRICT) + "(\\w+)/([\\w/]+)");

    private StrictFiles() {}

    public static boolean isStrict(Map<String, byte[]> parts) {
        return new String(parts.getOrDefault("_rels/.rels", new byte[0]), ISO_8859_1).contains(STRICT);
    }

    public static byte[] asTransitional(Map<String, byte[]> parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(
                        part.getKey().matches(".*\\.(?:xml|rels)")
                                ? NAME.matcher(new String(part.getValue(), ISO_8859_1))
                                        .replaceAll(name -> "http://schemas.openxmlformats.org/$1/2006/"
                                                + name.group(2).replaceFirst("Properties$", "-properties"))
                                        .getBytes(ISO_8859_1)
                                : part.getValue());
            }
        }
        return bytes.toByteArray();
    }
}
