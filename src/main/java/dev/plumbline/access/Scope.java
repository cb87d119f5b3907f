package dev.plumbline.access;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.plumbline.text.Tags;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The documents that a request may read. No word, count or file from outside it may reach the reply.
 *
 * @param tags a document must carry one of them; with none, its tags do not matter
 * @param groups those that the caller is in; null for a caller who may read every group's documents
 */
public record Scope(List<String> tags, @Nullable List<String> groups) {
    public static final Scope EVERYTHING = new Scope(List.of(), null);

    /** Tags are in lower case, so no document has this one. */
    public static final Scope NOTHING = new Scope(List.of("NONE"), List.of());

    /** The open documents, and those of the groups. */
    public static Scope ofGroups(List<String> groups) {
        return new Scope(List.of(), Tags.normalize(groups));
    }

    public Scope withTags(List<String> only) {
        return new Scope(List.copyOf(only), groups);
    }

    @JsonIgnore
    public boolean isEverything() {
        return tags.isEmpty() && groups == null;
    }

    public boolean admits(Visibility document) {
        return (tags.isEmpty() || !Collections.disjoint(tags, document.tags()))
                && (groups == null || document.groups().isEmpty() || !Collections.disjoint(groups, document.groups()));
    }

    /** The same rule for an index: a chunk must have one of its {@link Visibility#terms} in each of these lists. */
    public List<List<String>> filter() {
        List<String> ofGroups = groups == null
                ? List.of()
                : Stream.concat(Stream.of(""), groups.stream())
                        .map(Visibility::termOf)
                        .toList();
        return Stream.of(tags, ofGroups).filter(terms -> !terms.isEmpty()).toList();
    }
}
