package dev.plumbline.eval;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Row;
import dev.plumbline.text.Texts;
import dev.plumbline.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a run measures.
 *
 * @param metrics the labels of the built-in metrics and the names of the rubrics
 * @param rubrics the text of each of the user's own metrics, by name
 */
public record MetricPlan(List<String> metrics, Map<String, String> rubrics) {
    /** With none chosen, every metric. A rubric is named after its file. */
    public static MetricPlan of(List<String> chosen, List<Path> rubricFiles) {
        List<String> all = new ArrayList<>(
                Arrays.stream(Metric.values()).map(Metric::label).toList());
        Map<String, String> rubrics = new TreeMap<>();
        for (Path file : rubricFiles) {
            String name = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.\\w+$", "");
            String text = Texts.ofFile(Disk.read(file));
            if (Words.isBlank(text)) {
                throw Problem.invalid("The rubric " + file + " is empty. Say in it what a good answer is like.");
            }
            if (all.stream().map(Row::key).anyMatch(Row.key(name)::equals)) {
                throw Problem.invalid("There is already a metric named " + name + ". Rename the rubric " + file + ".");
            }
            all.add(name);
            rubrics.put(name, text);
        }
        MetricPlan whole = new MetricPlan(all, rubrics);
        return chosen.isEmpty()
                ? whole
                : new MetricPlan(
                        Stream.concat(chosen.stream().map(whole::named), rubrics.keySet().stream())
                                .distinct()
                                .toList(),
                        rubrics);
    }

    /** The metric that the name stands for, whatever its letter case and dashes. */
    public String named(String name) {
        return metrics.stream()
                .filter(metric -> Row.key(metric).equals(Row.key(name)))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        "\"" + name + "\" is not among this run's metrics: " + String.join(", ", metrics) + "."));
    }
}
