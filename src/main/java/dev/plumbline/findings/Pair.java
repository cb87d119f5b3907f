package dev.plumbline.findings;

import dev.plumbline.base.Hashes;
import java.util.List;

/** Two statements of different documents, in the order of their paths. */
public record Pair(Statement first, Statement second) {
    static Pair of(Statement one, Statement other) {
        return one.source().compareTo(other.source()) < 0 ? new Pair(one, other) : new Pair(other, one);
    }

    String id() {
        return Hashes.ofParts(first.key(), second.key()).substring(0, 24);
    }

    List<Statement> sides() {
        return List.of(first, second);
    }
}
