package dev.plumbline.documents.rights;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Who may read a document: a reader must pass every level, each by any one of its grants. So an empty level admits nobody. */
public record Rule(List<List<Grant>> levels) {
    public static final Rule NOBODY = of(List.of());

    /** Equal rules get the same form: sorted, and with no level that a stricter one makes needless. */
    public Rule {
        List<List<Grant>> sorted = levels.stream()
                .map(level -> level.stream()
                        .distinct()
                        .sorted(Comparator.comparing(Grant::to)
                                .thenComparing(Grant::until, Comparator.nullsLast(Comparator.naturalOrder())))
                        .toList())
                .distinct()
                .toList();
        levels = sorted.stream()
                .filter(level -> sorted.stream()
                        .noneMatch(other ->
                                !other.equals(level) && Set.copyOf(level).containsAll(other)))
                .sorted(Comparator.comparing(level -> level.stream()
                        .map(grant -> grant.to() + " " + grant.until())
                        .collect(joining(" "))))
                .toList();
        if (levels.isEmpty()) {
            throw new IllegalArgumentException("A rule needs a level");
        }
    }

    public static Rule of(Collection<Grant> anyOf) {
        return new Rule(List.of(List.copyOf(anyOf)));
    }

    /** Admits those whom both admit. */
    public Rule and(Rule other) {
        return new Rule(Stream.concat(levels.stream(), other.levels.stream()).toList());
    }

    public Stream<Grant> grants() {
        return levels.stream().flatMap(List::stream);
    }

    public String idIn(String source) {
        return Hashes.ofParts(source, Json.write(levels)).substring(0, 24);
    }

    boolean admits(Set<String> identities, Instant now) {
        return levels.stream().allMatch(level -> level.stream().anyMatch(grant -> grant.admits(identities, now)));
    }
}
