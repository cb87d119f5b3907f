package dev.plumbline.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** SHA-256, in hexadecimal. */
public final class Hashes {
    private Hashes() {}

    public static String of(byte[] bytes) {
        return Hashing.sha256().hashBytes(bytes).toString();
    }

    /** Hashes the parts with their lengths, so that no two lists of parts give the same input. */
    public static String ofParts(String... parts) {
        return of(Arrays.stream(parts)
                .map(part -> part.length() + ":" + part)
                .collect(joining())
                .getBytes(UTF_8));
    }

    public static String ofFile(Path file) throws IOException {
        return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    }
}
