package dev.plumbline.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.text.Passage;
import java.util.UUID;

/**
 * A passage of one version of a document, with its embedding.
 *
 * @param id a UUID derived from the version and the chunk's place in it, so that writing it again overwrites it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed once made
public record Chunk(String id, String version, Passage passage, Visibility visibility, float[] vector) {

    public static Chunk of(String version, int ordinal, Passage passage, Visibility visibility, float[] vector) {
        return new Chunk(id(version, ordinal), version, passage, visibility, vector);
    }

    public Chunk with(Visibility changed) {
        return new Chunk(id, version, passage, changed, vector);
    }

    /** What an index files the chunk under. It changes with the tags and groups, so an index that is behind shows. */
    public String stamp() {
        return stamp(version, visibility);
    }

    static String stamp(String version, Visibility visibility) {
        return Hashes.ofParts(version, Json.write(visibility.terms()));
    }

    static String id(String version, int ordinal) {
        return UUID.nameUUIDFromBytes((version + "/" + ordinal).getBytes(UTF_8)).toString();
    }
}
