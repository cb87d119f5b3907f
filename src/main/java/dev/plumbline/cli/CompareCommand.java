package dev.plumbline.cli;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Json;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.report.RunComparison;
import dev.plumbline.eval.report.Summaries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code plumbline eval compare}. */
@CommandLine.Command(
        name = "compare",
        description = "Show the paired differences between two runs, and the rows that changed.")
final class CompareCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            arity = "2",
            paramLabel = "REPORT",
            description = "The earlier and the later report.json, or their folders.")
    List<Path> reports = new ArrayList<>();

    @CommandLine.Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Override
    public void run() {
        RunComparison comparison = RunComparison.of(Report.read(reports.get(0)), Report.read(reports.get(1)));
        requireNonNull(spec).commandLine().getOut().println(json ? Json.write(comparison) : Summaries.of(comparison));
    }
}
