package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.app.CheckerApp;
import dev.plumbline.app.SettingsFile;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import dev.plumbline.eval.calibrate.CalibrationReport;
import dev.plumbline.eval.calibrate.JudgeCalibration;
import dev.plumbline.eval.calibrate.Label;
import dev.plumbline.eval.calibrate.Proposal;
import dev.plumbline.eval.report.ReportFiles;
import dev.plumbline.eval.report.Summaries;
import dev.plumbline.llm.LlmSettings;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine;

/** {@code plumbline calibrate}. */
@CommandLine.Command(
        name = "calibrate",
        sortOptions = false,
        description = "Compare the judge with people's labels, and propose a better threshold or prompt.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every labelled row was judged.",
            "1:The judge failed on some.",
            "2:The file or a setting is unusable."
        })
final class CalibrateCommand extends RunFlags implements Callable<Integer> {
    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description =
                    "CSV or JSON Lines with answer, contexts and hallucinated. Without it, the labels that reviewers left on a running server.")
    @Nullable
    Path file;

    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where report.json and report.html go (default: reports/calibration).")
    Path out = Path.of("reports", "calibration");

    @CommandLine.Option(
            names = "--apply",
            description = "Save the proposal in the settings file, unless it did worse on the rows held out.")
    boolean apply;

    @CommandLine.Mixin
    ServerClient server = new ServerClient();

    @Override
    public Integer call() throws IOException {
        Map<String, String> settings = settings();
        List<Label> labels = Label.read(file == null ? reviewersLabels() : Disk.read(file));
        int atOnce = jobs(2);
        Path work = workFolder(out);
        PrintWriter console = command().getOut();
        try (ConfigurableApplicationContext context = CheckerApp.start(settings)) {
            CalibrationReport report = context.getBean(JudgeCalibration.class)
                    .run(
                            file == null ? "reviewers' labels" : String.valueOf(file.getFileName()),
                            labels,
                            work,
                            atOnce,
                            command().getErr()::println);
            ReportFiles.write(out, report);
            console.println(Summaries.of(report));
            report.rows().stream()
                    .filter(row -> row.error() != null)
                    .limit(5)
                    .forEach(row -> console.println("Row " + row.row() + ": " + row.error()));
            if (apply) {
                console.println(
                        report.proposal().recommended()
                                ? apply(report.proposal(), context)
                                : "No setting was changed.");
            }
            console.println("The report is " + out.resolve("report.html"));
            return report.errors() == 0 ? 0 : 1;
        }
    }

    private byte[] reviewersLabels() {
        String rows = server.text("/api/v1/labels");
        if (rows.isBlank()) {
            throw Problem.invalid(
                    "The server has no labels yet. Send {\"hallucinated\": true or false} to /api/v1/answers/{id}/feedback, or name a FILE.");
        }
        return rows.getBytes(UTF_8);
    }

    private static String apply(Proposal proposal, ConfigurableApplicationContext context) throws IOException {
        SettingsFile saved = SettingsFile.of(context.getEnvironment());
        if (proposal.prompt() == null) {
            return saved.put("plumbline.check.max-risk", String.valueOf(proposal.maxRisk()));
        }
        // The user's own prompts are copied along, so that none of their files is overwritten.
        Path folder = saved.path().resolveSibling("plumbline-prompts");
        String own = context.getBean(LlmSettings.class).prompts();
        if (own != null) {
            try (DirectoryStream<Path> prompts = Files.newDirectoryStream(Path.of(own), "*.txt")) {
                prompts.forEach(
                        prompt -> Disk.write(folder.resolve(prompt.getFileName()), Texts.ofFile(Disk.read(prompt))));
            }
        }
        Disk.write(folder.resolve("judge.txt"), proposal.prompt());
        return saved.put("plumbline.llm.prompts", folder.toString());
    }
}
