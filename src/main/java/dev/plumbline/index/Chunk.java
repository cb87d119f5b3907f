package dev.plumbline.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.text.Passage;
import java.util.List;
import java.util.UUID;

/**
 * A passage of one version of a document, with its embedding.
 *
 * @param id a UUID derived from the version and the chunk's place in it, so that writing it again overwrites it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed once made
public record Chunk(String id, String version, Passage passage, List<String> tags, float[] vector) {

    public static Chunk of(String version, int ordinal, Passage passage, List<String> tags, float[] vector) {
        return new Chunk(id(version, ordinal), version, passage, tags, vector);
    }

    static String id(String version, int ordinal) {
        return UUID.nameUUIDFromBytes((version + "/" + ordinal).getBytes(UTF_8)).toString();
    }
}
