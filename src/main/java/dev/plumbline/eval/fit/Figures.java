package dev.plumbline.eval.fit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** Counts measured rows into a Markdown table, with a line for each set. */
final class Figures {
    static final String CAUGHT = "Faulty caught";
    static final String CLEAN_FLAGGED = "Clean flagged";
    static final String PASSED_UNASKED = "Faulty passed, and settled";
    static final String CLEAN_ASKED = "Clean with an unsettled claim";
    static final String FOUND = "In the top passages";
    static final String RIGHT = "Answered rightly";
    static final String WRONG = "Delivered and wrong";
    static final String DECLINED = "Unanswerable declined";

    private static final int BANDS = 5;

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

    static String ofAnswers(Map<String, List<Curriculum.Measured>> bySet) {
        return table(
                List.of("Set", FOUND, RIGHT, WRONG, DECLINED, "Median words"),
                bySet.entrySet().stream()
                        .map(set -> ofAnswers(set.getKey(), set.getValue()))
                        .toList());
    }

    /** A second table has a line for each kind of answer that a set names. */
    static String ofChecks(Map<String, List<Curriculum.Measured>> bySet) {
        List<List<Object>> kinds = bySet.entrySet().stream()
                .flatMap(set -> set.getValue().stream()
                        .filter(row -> !row.kind().isEmpty())
                        .collect(groupingBy(Curriculum.Measured::kind, TreeMap::new, toList()))
                        .entrySet()
                        .stream()
                        .map(kind -> List.<Object>of(
                                set.getKey(),
                                kind.getKey(),
                                share(CAUGHT, kind.getValue()),
                                share(CLEAN_FLAGGED, kind.getValue()))))
                .toList();
        return table(
                        List.of(
                                "Set",
                                CAUGHT,
                                CLEAN_FLAGGED,
                                "Balanced accuracy",
                                "F1",
                                "Calibration error",
                                PASSED_UNASKED,
                                CLEAN_ASKED),
                        bySet.entrySet().stream()
                                .map(set -> ofChecks(set.getKey(), set.getValue()))
                                .toList())
                + (kinds.isEmpty() ? "" : "\n" + table(List.of("Set", "Kind", CAUGHT, CLEAN_FLAGGED), kinds));
    }

    /** The mean distance between the risk that was given and the share that is faulty, over five bands of risk. */
    static double calibrationError(List<Curriculum.Measured> rows) {
        double[] excess = new double[BANDS];
        int rated = 0;
        for (Curriculum.Measured row : rows) {
            Double risk = row.risk();
            if (risk != null) {
                excess[Math.min(BANDS - 1, (int) (risk * BANDS))] +=
                        risk - (row.outcomes().containsKey(CAUGHT) ? 1 : 0);
                rated++;
            }
        }
        return Arrays.stream(excess).map(Math::abs).sum() / rated;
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
                Math.round(200.0 * caught.hits() / (caught.rows() + caught.hits() + alarms.hits())),
                decimals(calibrationError(rows)),
                share(PASSED_UNASKED, rows),
                share(CLEAN_ASKED, rows));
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
