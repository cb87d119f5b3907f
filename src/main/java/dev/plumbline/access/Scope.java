package dev.plumbline.access;

import java.util.Collections;
import java.util.List;

/**
 * The documents that a request may read. No word, count or file from outside it may reach the reply.
 *
 * @param tags a document must carry one of them; with none, every document is within the scope
 */
public record Scope(List<String> tags) {
    public static final Scope EVERYTHING = new Scope(List.of());

    public Scope {
        tags = List.copyOf(tags);
    }

    public boolean isEverything() {
        return tags.isEmpty();
    }

    public boolean admits(List<String> documentTags) {
        return isEverything() || !Collections.disjoint(tags, documentTags);
    }
}
