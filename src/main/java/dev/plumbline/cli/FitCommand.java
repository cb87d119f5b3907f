package dev.plumbline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.app.FitApp;
import dev.plumbline.base.Disk;
import dev.plumbline.eval.fit.LabelledData;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code plumbline fit}. */
@CommandLine.Command(
        name = "fit",
        sortOptions = false,
        description =
                "Fit every weight and threshold for the local models on labelled data, write their manifests, and report on rows that were left out.")
final class FitCommand extends SettingFlags implements Runnable {
    @CommandLine.Parameters(
            paramLabel = "DATA",
            arity = "1..*",
            description = "The folders of labelled sets; docs/fitting.md describes them.")
    List<Path> data = List.of();

    @CommandLine.Option(
            names = "--only",
            paramLabel = "PART",
            description = "Fit only the decisions of checking or of answering, and keep the others as they are.")
    @Nullable
    Part only;

    enum Part {
        CHECKING,
        ANSWERING
    }

    @CommandLine.Option(
            names = "--profile",
            paramLabel = "NAME",
            description = "light or accurate (default: as in the settings).")
    @Nullable
    String profile;

    @CommandLine.Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "Where the report, the signals and the cache of the models' outputs go (default: reports/fit).")
    Path out = Path.of("reports", "fit");

    @CommandLine.Option(
            names = "--manifests",
            paramLabel = "DIR",
            description = "Where the manifests go (default: manifests, under --out).")
    @Nullable
    Path manifests;

    @Override
    public void run() {
        Terminal.silenceLog();
        Map<String, String> settings = settings();
        if (profile != null) {
            settings.put("plumbline.models.profile", profile);
        }
        FitApp.Fitted fitted = FitApp.run(
                new LabelledData(data, only != Part.ANSWERING, only != Part.CHECKING),
                settings,
                out,
                RunFlags.workFolder(out),
                requireNonNullElse(manifests, out.resolve("manifests")),
                command().getErr()::println);
        Disk.write(out.resolve("report.md"), fitted.report());
        PrintWriter console = command().getOut();
        console.println(fitted.report() + "The report is " + out.resolve("report.md")
                + ". To use the fit, put these lines in plumbline.properties:");
        fitted.manifests()
                .forEach((role, file) ->
                        console.println("plumbline.models." + role.label() + "=" + file.toAbsolutePath()));
    }
}
