package dev.plumbline.tabular;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes CSV that a spreadsheet shows and does not run. */
public final class Spreadsheet {
    private Spreadsheet() {}

    /** One row, without its line end. Text that could be taken for a formula gets an apostrophe before it. */
    public static String row(@Nullable Object... cells) {
        // All but plain words is quoted, or a spreadsheet that splits at semicolons could find a formula inside a cell.
        return Arrays.stream(cells)
                .map(cell -> cell instanceof String text && !text.matches("[\\w .:]*")
                        ? '"'
                                + (text.matches("(?s)[\\s\\p{Z}\\p{Cc}]*[=+@＝＋－＠-].*") ? "'" + text : text)
                                        .replace("\"", "\"\"")
                                + '"'
                        : Objects.toString(cell, ""))
                .collect(joining(","));
    }
}
