package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Finds the rows of a table that a question names by their cells: "Which orders did Norvik place?" */
final class MatchingRows {
    private MatchingRows() {}

    /** The rows of the given row's table with the most cells that the question has whole; none if it has no cell. */
    static List<Unit> of(String question, Unit row, Passage passage) {
        Set<String> asked = Set.copyOf(Words.terms(question));
        NavigableMap<Long, List<Unit>> byCells = Layout.of(passage.text()).stream()
                .filter(unit -> unit.kind() == Unit.Kind.ROW && unit.block() == row.block())
                .collect(groupingBy(
                        unit -> Layout.cells(unit.span().in(passage.text())).stream()
                                .map(Words::terms)
                                .filter(cell -> !cell.isEmpty() && asked.containsAll(cell))
                                .count(),
                        TreeMap::new,
                        toList()));
        return byCells.lastKey() == 0 ? List.of() : byCells.lastEntry().getValue();
    }
}
