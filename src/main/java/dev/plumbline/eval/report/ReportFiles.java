package dev.plumbline.eval.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.eval.Metric;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.ScoredRow;
import dev.plumbline.eval.calibrate.CalibrationReport;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** Writes a run's files into its folder. */
public final class ReportFiles {
    private static final int WORST_ROWS = 25;

    private ReportFiles() {}

    public static void write(Path folder, Report report, QualityGate.Result gate) {
        ObjectNode json =
                Json.MAPPER.createObjectNode().put("passed", gate.passed()).put("summary", report.tally());
        json.set("gate", Json.MAPPER.valueToTree(gate));
        json.setAll(Json.MAPPER.<ObjectNode>valueToTree(report));
        Disk.write(folder.resolve("report.json"), json.toPrettyString());
        Disk.write(folder.resolve("junit.xml"), JUnitXml.of(report, gate));
        json.set(
                "worst",
                Json.MAPPER.valueToTree(report.rows().stream()
                        .filter(row -> row.stage() != null || row.error() != null)
                        .sorted(Comparator.comparingDouble(ReportFiles::merit))
                        .limit(WORST_ROWS)
                        .toList()));
        Disk.write(folder.resolve("report.html"), page("eval", json));
    }

    public static void write(Path folder, CalibrationReport report) {
        JsonNode json = Json.MAPPER.valueToTree(report);
        Disk.write(folder.resolve("report.json"), json.toPrettyString());
        Disk.write(folder.resolve("report.html"), page("calibration", json));
        if (report.proposal().prompt() != null) {
            Disk.write(folder.resolve("judge.txt"), report.proposal().prompt());
        }
    }

    /** Errors come first, then wrong answers, which do more harm than declines. */
    private static double merit(ScoredRow row) {
        double mean = row.scores().keySet().stream()
                .flatMap(metric ->
                        row.value(metric).map(value -> Metric.lowerIsBetter(metric) ? 1 - value : value).stream())
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
        return row.error() != null ? -1 : mean + (row.status() == Status.ANSWERED ? 0 : 1);
    }

    private static String page(String template, JsonNode report) {
        ClassLoaderTemplateResolver resolver = new ClassLoaderTemplateResolver();
        resolver.setPrefix("reports/");
        resolver.setSuffix(".html");
        resolver.setCharacterEncoding("UTF-8");
        TemplateEngine engine = new TemplateEngine();
        engine.setTemplateResolver(resolver);
        return engine.process(
                template,
                new org.thymeleaf.context.Context(
                        Locale.ENGLISH, Map.of("r", Json.MAPPER.convertValue(report, Map.class))));
    }
}
