package dev.plumbline.index;

import dev.plumbline.base.Hashes;
import dev.plumbline.models.Embedder;

/** Names the embedder and the way of chunking. Chunks made under another fingerprint are never mixed in. */
public record Fingerprint(String value) {

    public static Fingerprint of(Embedder embedder, String chunker) {
        return new Fingerprint(Hashes.ofParts(embedder.name(), chunker).substring(0, 12));
    }
}
