package dev.plumbline.documents.formats.outline;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Markup;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a document's structure, whatever its format.
 *
 * @param level a heading's depth, from 1
 * @param lines a paragraph's one line, a list's items with their markers, a table's header and rows between bars, or the lines of code
 */
public record Block(
        Kind kind, int level, List<String> lines, @Nullable Integer page) {

    public enum Kind {
        HEADING,
        PARAGRAPH,
        LIST,
        TABLE,
        CODE
    }

    public static Block heading(int level, String text, @Nullable Integer page) {
        return new Block(Kind.HEADING, level, List.of(text), page);
    }

    public static Block paragraph(String text, @Nullable Integer page) {
        return new Block(Kind.PARAGRAPH, 0, List.of(text), page);
    }

    /** The first row is the header. Its cells are empty where the table has none. */
    static Block table(List<List<String>> rows, @Nullable Integer page) {
        List<String> lines = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> Markup.oneLine(cell).replace("|", "\\|"))
                        .collect(joining(" | ", "| ", " |")))
                .toList();
        return new Block(Kind.TABLE, 0, lines, page);
    }

    public String text() {
        return String.join("\n", lines);
    }
}
