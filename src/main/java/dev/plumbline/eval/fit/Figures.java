package dev.plumbline.eval.fit;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Counts measured rows into a Markdown table, with a line for each set. */
final class Figures {
    static final String CAUGHT = "Faulty caught";
    static final String CLEAN_FLAGGED = "Clean flagged";
    static final String FOUND = "In the top passages";
    static final String RIGHT = "Answered rightly";
    static final String WRONG = "Delivered and wrong";
    static final String DECLINED = "Unanswerable declined";

    private record Share(long hits, long rows) {
        double value() {
            return (double) hits / rows;
        }

        @Override
        public String toString() {
            return rows == 0 ? "" : hits + " of " + rows + " (" + Math.round(100 * value()) + "%)";
        }
    }

    private Figures() {}

    static String table(Map<String, List<Curriculum.Measured>> bySet) {
        boolean checks = bySet.values().stream()
                .flatMap(List::stream)
                .anyMatch(row ->
                        row.outcomes().containsKey(CAUGHT) || row.outcomes().containsKey(CLEAN_FLAGGED));
        List<String> header = checks
                ? List.of("Set", CAUGHT, CLEAN_FLAGGED, "Balanced accuracy", "F1")
                : List.of("Set", FOUND, RIGHT, WRONG, DECLINED, "Median words");
        return table(
                header,
                bySet.entrySet().stream()
                        .map(set -> checks
                                ? ofChecks(set.getKey(), set.getValue())
                                : ofAnswers(set.getKey(), set.getValue()))
                        .toList());
    }

    static String table(List<String> header, List<List<Object>> rows) {
        Function<List<?>, String> line =
                cells -> cells.stream().map(String::valueOf).collect(joining(" | ", "| ", " |\n"));
        return line.apply(header) + "|---".repeat(header.size()) + "|\n"
                + rows.stream().map(line).collect(joining());
    }

    static String decimals(double value) {
        return Double.isNaN(value) ? "" : String.format(Locale.ROOT, "%.2f", value);
    }

    private static List<Object> ofChecks(String set, List<Curriculum.Measured> rows) {
        Share caught = share(CAUGHT, rows);
        Share alarms = share(CLEAN_FLAGGED, rows);
        return List.of(
                set,
                caught,
                alarms,
                decimals((caught.value() + 1 - alarms.value()) / 2),
                Math.round(200.0 * caught.hits() / (caught.rows() + caught.hits() + alarms.hits())));
    }

    private static List<Object> ofAnswers(String set, List<Curriculum.Measured> rows) {
        List<Integer> words = rows.stream()
                .map(Curriculum.Measured::words)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        return List.of(
                set,
                share(FOUND, rows),
                share(RIGHT, rows),
                share(WRONG, rows),
                share(DECLINED, rows),
                words.isEmpty() ? "" : words.get((words.size() - 1) / 2));
    }

    private static Share share(String name, List<Curriculum.Measured> rows) {
        List<Boolean> outcomes = rows.stream()
                .map(row -> row.outcomes().get(name))
                .filter(Objects::nonNull)
                .toList();
        return new Share(Collections.frequency(outcomes, true), outcomes.size());
    }
}
