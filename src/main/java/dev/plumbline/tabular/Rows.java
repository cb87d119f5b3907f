package dev.plumbline.tabular;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads a table that is of use only whole. */
public final class Rows {
    private static final int MOST_NAMED = 5;

    private Rows() {}

    /** Converts every row, or throws a problem that names the first few bad rows and their causes. */
    public static <T> List<T> readAll(byte[] bytes, List<List<String>> required, Function<Row, T> convert) {
        List<T> converted = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (Row row : Tables.read(bytes, required)) {
            try {
                if (!row.isBlank()) {
                    converted.add(convert.apply(row));
                }
            } catch (Problem bad) {
                faults.add(row.place() + ": " + bad.detail());
            }
        }
        if (!faults.isEmpty()) {
            throw Problem.invalid(faults.stream().limit(MOST_NAMED).collect(joining("\n"))
                    + (faults.size() > MOST_NAMED ? "\nAnd " + (faults.size() - MOST_NAMED) + " more bad rows." : ""));
        }
        if (converted.isEmpty()) {
            throw Problem.invalid("The input has no rows.");
        }
        return converted;
    }
}
