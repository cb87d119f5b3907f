package dev.plumbline.eval.fit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts measured rows into a Markdown table, with a line for each set. */
final class Figures {
    static final String CAUGHT = "Faulty caught";
    static final String CLEAN_FLAGGED = "Clean flagged";
    static final String PASSED_UNASKED = "Faulty passed, and settled";
    static final String CLEAN_ASKED = "Clean with an unsettled claim";
    static final String FOUND = "In the top 5";
    static final String FOUND_WITH_HISTORY = "Follow-ups in the top 5";
    static final String FOUND_WITHOUT_HISTORY = "By the last turn alone";
    static final String PROMPTED = "In a writer's prompt";
    static final String RIGHT_AT_ONCE = "Right with no rewrite";
    static final String WRONG_AT_ONCE = "Wrong with no rewrite";
    static final String WRONG_FAILED = "Wrong, failed by the judge";
    static final String RIGHT_FAILED = "Right, failed by the judge";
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

    /** The answers, the loop and the judge, the search, and a line for each type of question that a set names. */
    static String ofAnswers(Map<String, List<Curriculum.Measured>> bySet) {
        Map<String, List<Curriculum.Measured>> all = new LinkedHashMap<>(bySet);
        all.put("All", bySet.values().stream().flatMap(List::stream).toList());
        Map<String, List<Curriculum.Measured>> byType = new TreeMap<>();
        bySet.forEach((set, rows) -> rows.stream()
                .filter(row -> !row.kind().isEmpty() && row.outcomes().containsKey(RIGHT))
                .forEach(row -> byType.computeIfAbsent(set + ": " + row.kind(), type -> new ArrayList<>())
                        .add(row)));
        return String.join(
                "\n",
                shares(
                        all,
                        List.of(RIGHT, WRONG, DECLINED),
                        Map.of("Median words", rows -> median(rows, Curriculum.Measured::words))),
                shares(
                        all,
                        List.of(RIGHT_AT_ONCE, WRONG_AT_ONCE, WRONG_FAILED, RIGHT_FAILED),
                        Map.of("Calibration error", rows -> decimals(calibrationError(rows)))),
                shares(
                        all,
                        List.of(FOUND, FOUND_WITH_HISTORY, FOUND_WITHOUT_HISTORY, PROMPTED),
                        Map.of("Median tokens", rows -> median(rows, Curriculum.Measured::tokens))),
                shares(byType, List.of(RIGHT), Map.of()));
    }

    private static String shares(
            Map<String, List<Curriculum.Measured>> bySet,
            List<String> names,
            Map<String, Function<List<Curriculum.Measured>, String>> more) {
        return table(
                Stream.of(List.of("Set"), names, more.keySet())
                        .flatMap(Collection::stream)
                        .toList(),
                bySet.entrySet().stream()
                        .map(set -> Stream.of(
                                        Stream.of(set.getKey()),
                                        names.stream()
                                                .map(name -> share(name, set.getValue())
                                                        .toString()),
                                        more.values().stream().map(figure -> figure.apply(set.getValue())))
                                .<Object>flatMap(cells -> cells)
                                .toList())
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

    /** The mean distance between the risk that was given and the share that is faulty or wrong, over five bands of risk. */
    static double calibrationError(List<Curriculum.Measured> rows) {
        double[] excess = new double[BANDS];
        int rated = 0;
        for (Curriculum.Measured row : rows) {
            Double risk = row.risk();
            if (risk != null) {
                excess[Math.min(BANDS - 1, (int) (risk * BANDS))] += risk
                        - (row.outcomes().containsKey(CAUGHT) || row.outcomes().getOrDefault(WRONG, false) ? 1 : 0);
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

    private static String median(
            List<Curriculum.Measured> rows, Function<Curriculum.Measured, @Nullable Integer> figure) {
        List<Integer> sorted =
                rows.stream().map(figure).filter(Objects::nonNull).sorted().toList();
        return sorted.isEmpty() ? "" : String.valueOf(sorted.get((sorted.size() - 1) / 2));
    }

    private static Share share(String name, List<Curriculum.Measured> rows) {
        List<Boolean> outcomes = rows.stream()
                .map(row -> row.outcomes().get(name))
                .filter(Objects::nonNull)
                .toList();
        return new Share(Collections.frequency(outcomes, true), outcomes.size());
    }
}
