package dev.plumbline.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckBatch;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ResultWriter;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine;

/** {@code plumbline check}. */
@CommandLine.Command(
        name = "check",
        sortOptions = false,
        description = "Check answers against their sources, claim by claim. Needs no running server.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The threshold is met.",
            "1:It is not, or a row was bad or could not be checked.",
            "2:The input or a setting is unusable."
        })
final class CheckCommand extends SettingFlags implements Callable<Integer> {

    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A batch as CSV, JSON Lines or JSON; - for standard input.")
    @Nullable
    String file;

    @CommandLine.Option(names = "--answer", paramLabel = "TEXT", description = "One answer, in place of FILE.")
    @Nullable
    String answer;

    @CommandLine.Option(names = "--context", paramLabel = "TEXT", description = "A source for it. Repeat for more.")
    List<String> contexts = new ArrayList<>();

    @CommandLine.Option(
            names = "--context-file",
            paramLabel = "FILE",
            description = "A text file that is a source for it. Repeat for more.")
    List<String> contextFiles = new ArrayList<>();

    @CommandLine.Option(names = "--question", paramLabel = "TEXT", description = "The question that it answers.")
    @Nullable
    String question;

    @CommandLine.Option(names = "--json", description = "Print JSON for one answer too.")
    boolean json;

    @CommandLine.Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Write the results here: CSV for a .csv name, otherwise JSON Lines.")
    @Nullable
    Path out;

    @CommandLine.Option(
            names = {"--min", "--threshold"},
            paramLabel = "N",
            description = "The least mean faithfulness, from 0 to 1. Without it, every answer must pass.")
    @Nullable
    String min;

    @Override
    public Integer call() throws IOException {
        CommandLine command = command();
        Map<String, String> settings = settings();
        OptionalDouble least = least();
        List<Row> rows = rows();
        Progress progress = new Progress("Checking", rows.size(), "rows", command.getErr()::println);
        try (ConfigurableApplicationContext context = CheckerApp.start(settings);
                ResultWriter writer = ResultWriter.to(out, command.getOut(), answer != null && !json)) {
            CheckBatch.Summary summary = context.getBean(CheckBatch.class).run(rows, result -> {
                writer.write(result);
                if (result.error() != null) {
                    command.getErr().println(rows.get(result.row() - 1).place() + ": " + result.error());
                }
                progress.advance(1);
            });
            if (answer == null) {
                command.getErr().println(describe(summary));
            }
            return meets(summary, least) ? 0 : 1;
        }
    }

    private OptionalDouble least() {
        if (min == null) {
            return OptionalDouble.empty();
        }
        String number = min.replaceFirst("^faithfulness=", "");
        if (!number.matches("0?\\.\\d+|0|1(\\.0*)?")) {
            throw Problem.invalid("--min is \"" + min + "\", but must be a number from 0 to 1, such as 0.9.");
        }
        return OptionalDouble.of(Double.parseDouble(number));
    }

    private List<Row> rows() throws IOException {
        if (answer != null && file == null) {
            List<String> sources = new ArrayList<>(contexts);
            contextFiles.forEach(name -> sources.add(Texts.ofFile(Disk.read(Path.of(name)))));
            return List.of(Row.of(
                    1,
                    1,
                    Json.MAPPER.valueToTree(Json.object("answer", answer, "contexts", sources, "question", question))));
        }
        if (file == null || answer != null || question != null || !contexts.isEmpty() || !contextFiles.isEmpty()) {
            throw Problem.invalid(
                    "Give either a FILE, or --answer with its --context. See \"plumbline check --help\".");
        }
        List<Row> rows = Tables.read(Disk.read(Path.of(file)), CheckRequest.COLUMNS);
        if (out != null && !file.equals("-") && Files.exists(out) && Files.isSameFile(out, Path.of(file))) {
            throw Problem.invalid("--out would overwrite the input. Choose another name.");
        }
        return rows;
    }

    /** A row that was not checked never counts as passed, whatever the mean of the others. */
    private static boolean meets(CheckBatch.Summary summary, OptionalDouble least) {
        if (summary.errors() > 0 || summary.count(Check.Verdict.UNCHECKED) > 0) {
            return false;
        }
        return least.isEmpty()
                ? summary.count(Check.Verdict.WARN) + summary.count(Check.Verdict.FAIL) == 0
                : requireNonNullElse(summary.faithfulness(), 0.0) >= least.getAsDouble() - 1e-9;
    }

    private static String describe(CheckBatch.Summary summary) {
        Double mean = summary.faithfulness();
        return (summary.rows() - summary.errors()) + " of " + summary.rows() + " rows checked, " + summary.errors()
                + " bad"
                + summary.verdicts().entrySet().stream()
                        .map(each -> ", " + each.getValue() + " " + each.getKey())
                        .collect(joining())
                + (mean == null ? "." : ". Mean faithfulness " + Json.round(mean) + ".");
    }
}
