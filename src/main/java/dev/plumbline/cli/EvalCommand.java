package dev.plumbline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Visibility;
import dev.plumbline.app.AnsweringApp;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.app.Launch;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.Given;
import dev.plumbline.eval.DataSet;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.MetricPlan;
import dev.plumbline.eval.Report;
import dev.plumbline.eval.report.QualityGate;
import dev.plumbline.eval.report.ReportFiles;
import dev.plumbline.eval.report.Summaries;
import dev.plumbline.eval.run.Evaluation;
import dev.plumbline.eval.run.RunSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine;

/** {@code plumbline eval}. */
@CommandLine.Command(
        name = "eval",
        sortOptions = false,
        subcommands = {CompareCommand.class, DraftCommand.class},
        description = "Run a data set through the routes, or score the answers that it holds. Needs no running server.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:The gate passes.",
            "1:A bound is missed, a row or a metric is worse than in the baseline, or a row has an error.",
            "2:The file or a setting is unusable."
        })
final class EvalCommand extends RunFlags implements Callable<Integer> {
    @CommandLine.Parameters(arity = "0..1", paramLabel = "FILE", description = "The data set, as JSON Lines or CSV.")
    @Nullable
    Path file;

    @CommandLine.Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "The documents to ask (default: as for serve).")
    @Nullable
    String corpus;

    @CommandLine.Mixin
    GroupFlags groups = new GroupFlags();

    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where report.json, report.html and junit.xml go (default: reports/eval).")
    Path out = Path.of("reports", "eval");

    @CommandLine.Option(
            names = "--min",
            paramLabel = "METRIC=N",
            description = "The least mean that passes. Repeat for more.")
    List<String> least = new ArrayList<>();

    @CommandLine.Option(
            names = "--max",
            paramLabel = "METRIC=N",
            description = "The greatest mean that passes, as for wrong_answers.")
    List<String> most = new ArrayList<>();

    @CommandLine.Option(
            names = "--baseline",
            paramLabel = "REPORT",
            description = "An earlier report.json. No row may turn from right to wrong, and no metric fall.")
    @Nullable
    Path baseline;

    @CommandLine.Option(
            names = "--tolerance",
            paramLabel = "ROWS",
            description = "How many rows may turn from right to wrong (default: 0).")
    int tolerance;

    @CommandLine.Option(
            names = "--server",
            paramLabel = "URL",
            description = "Ask this running server, with its uploads and verified answers.")
    @Nullable
    String server;

    @CommandLine.Option(
            names = "--key",
            paramLabel = "KEY",
            description = "Its API key, if it wants one (default: PLUMBLINE_API_KEY).")
    @Nullable
    String key;

    @CommandLine.Option(names = "--metrics", paramLabel = "NAME", split = ",", description = "Compute only these.")
    List<String> metrics = new ArrayList<>();

    @CommandLine.Option(
            names = "--rubric",
            paramLabel = "FILE",
            description = "A metric of your own, in plain words, named after its file. Needs an LLM.")
    List<Path> rubrics = new ArrayList<>();

    @CommandLine.Option(
            names = "--prices",
            paramLabel = "FILE",
            description = "A table with the columns model, input and output: prices of a million tokens.")
    @Nullable
    String prices;

    @CommandLine.Option(names = "--ask", description = "Ask the questions even though the file holds answers.")
    boolean ask;

    @CommandLine.Option(
            names = "--experiment",
            paramLabel = "NAME",
            description = "The tag on this run's traces (default: the file's name and the time).")
    @Nullable
    String experiment;

    @Override
    public Integer call() {
        if (file == null) {
            throw Problem.invalid("Name a data set: plumbline eval FILE. See \"plumbline eval --help\".");
        }
        Map<String, String> settings = settings();
        if (prices != null) {
            settings.put("plumbline.llm.prices", prices);
        }
        settings.putIfAbsent(
                "plumbline.telemetry.experiment",
                requireNonNullElse(
                        experiment, file.getFileName() + " " + Instant.now().truncatedTo(ChronoUnit.SECONDS)));
        MetricPlan plan = MetricPlan.of(metrics, rubrics);
        QualityGate gate = QualityGate.of(plan, least, most, baseline, tolerance);
        List<String> groupNames = groups.names();
        List<Example> examples = DataSet.read(Disk.read(file), ask || server != null);
        LiveServer live = server == null ? null : live();
        boolean asking = examples.get(0).answer() == null;
        int atOnce = jobs(asking ? 1 : 2);
        Path work = workFolder(out);
        PrintWriter err = command().getErr();
        err.println(
                asking
                        ? "Asking " + examples.size() + " questions."
                        : "Scoring the " + examples.size()
                                + " answers in the file. To ask its questions instead, add --ask.");
        try (ConfigurableApplicationContext context = asking && live == null
                ? AnsweringApp.start(settings, corpus, indexFolder(settings))
                : CheckerApp.start(settings)) {
            gate.requireComparable(context.getBean(RunSettings.class).describe());
            Report report = context.getBean(Evaluation.class)
                    .run(
                            String.valueOf(file.getFileName()),
                            examples,
                            groupNames,
                            live,
                            plan,
                            work,
                            atOnce,
                            err::println);
            QualityGate.Result result = gate.apply(report);
            ReportFiles.write(out, report, result);
            command().getOut().println(Summaries.of(report, result));
            command().getOut().println("The report is " + out.resolve("report.html"));
            return result.passed() ? 0 : 1;
        }
    }

    private LiveServer live() {
        if (corpus != null) {
            throw Problem.invalid("--corpus does not go with --server, which answers from its own documents.");
        }
        ServerClient client = new ServerClient();
        client.server = server;
        client.key = key;
        return new LiveServer(client);
    }

    /** In the data folder, since the index holds every group's documents and the report's folder gets passed around. */
    private Path indexFolder(Map<String, String> settings) {
        return Path.of(
                Launch.environment(settings).getRequiredProperty("plumbline.data.dir"),
                "eval",
                Hashes.ofParts(out.toAbsolutePath().normalize().toString()).substring(0, 12));
    }

    /** The flag of this command and of {@code eval draft}. */
    static final class GroupFlags {
        @CommandLine.Option(
                names = {"--group", "--groups"},
                paramLabel = "GROUP",
                description = "Read the documents of these groups too. Without it, only the open ones are read.")
        List<String> given = new ArrayList<>();

        List<String> names() {
            return namesIn(given);
        }

        /** A blank value, as of a shell variable that is not set, is refused, since it would lift the restriction. */
        static List<String> namesIn(List<String> values) {
            List<String> all = new ArrayList<>();
            for (String value : values) {
                List<String> names = Given.names("groups", value);
                if (names.isEmpty() && !value.contains("[")) {
                    throw Problem.invalid("--group is \"" + value + "\", but must name a group, such as hr.");
                }
                all.addAll(names);
            }
            return Visibility.requireGroups(all);
        }
    }
}
