package dev.plumbline.check;

import dev.plumbline.text.Figure;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A sentence, item, row or code block of a passage, under the id by which an LLM cites it.
 *
 * @param index its place among all the lines of the evidence
 * @param n the number of its passage, from 1
 * @param heading what its passage is about
 * @param terms its stems, with those of its heading and its lead-in
 */
public record Line(
        String id,
        int index,
        int n,
        Passage passage,
        Unit unit,
        String heading,
        Set<String> terms,
        Supplier<List<Figure>> lazyFigures) {
    /** With those of its heading and its lead-in. Most lines are never asked for theirs. */
    public List<Figure> figures() {
        return lazyFigures.get();
    }

    /** The line as it is written in the passage. */
    public String text() {
        return unit.span().in(passage.text());
    }

    public Quote quote() {
        return new Quote(n, text());
    }

    public boolean isInBlockOf(Line other) {
        return n == other.n && unit.position().block() == other.unit.position().block();
    }

    @Override
    public int hashCode() {
        return index;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Line line && index == line.index && passage.equals(line.passage);
    }
}
