package dev.plumbline.documents.formats;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document's structure, whatever its format.
 *
 * @param level a heading's depth, from 1
 * @param lines a paragraph's one line, a list's items with their markers, a table's header and rows between bars, or the lines of code
 */
record Block(
        Kind kind, int level, List<String> lines, @Nullable Integer page) {

    enum Kind {
        HEADING,
        PARAGRAPH,
        LIST,
        TABLE,
        CODE
    }

    static Block heading(int level, String text, @Nullable Integer page) {
        return new Block(Kind.HEADING, level, List.of(text), page);
    }

    static Block paragraph(String text, @Nullable Integer page) {
        return new Block(Kind.PARAGRAPH, 0, List.of(text), page);
    }

    /** Adds an item to the list that the blocks end with, or starts one. */
    static void addItem(List<Block> blocks, String line, @Nullable Integer page) {
        Block last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
        if (last != null && last.kind() == Kind.LIST && Objects.equals(last.page(), page)) {
            last.lines().add(line);
        } else {
            blocks.add(new Block(Kind.LIST, 0, new ArrayList<>(List.of(line)), page));
        }
    }

    /** The first row is the header. */
    static Block table(List<List<String>> rows, @Nullable Integer page) {
        List<String> lines = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> Markup.oneLine(cell).replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |")))
                .toList();
        return new Block(Kind.TABLE, 0, lines, page);
    }

    String text() {
        return String.join("\n", lines);
    }
}
