package dev.plumbline.findings;

import dev.plumbline.base.Hashes;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.stream.Stream;

/** Two passages of different documents that are about like things, in the order of their paths. */
public record Comparison(Passage first, Passage second) {
    static Comparison of(Passage one, Passage other) {
        return one.source().compareTo(other.source()) < 0 ? new Comparison(one, other) : new Comparison(other, one);
    }

    String id() {
        return Hashes.ofParts(first.source(), first.titled(), second.source(), second.titled());
    }

    /** Each statement of the one with each of the other. */
    Stream<Pair> pairs() {
        List<Statement> others = Statement.in(second);
        return Statement.in(first).stream().flatMap(one -> others.stream().map(other -> new Pair(one, other)));
    }
}
