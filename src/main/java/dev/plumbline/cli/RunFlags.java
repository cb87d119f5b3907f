package dev.plumbline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags of the commands that score many rows and write a report. */
abstract class RunFlags extends SettingFlags {
    @CommandLine.Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Rows worked on at once (default: 2, or 1 when questions are asked and timed).")
    @Nullable
    Integer jobs;

    int jobs(int usual) {
        if (jobs != null && (jobs < 1 || jobs > 64)) {
            throw Problem.invalid("--jobs is " + jobs + ", but must be from 1 to 64.");
        }
        return requireNonNullElse(jobs, usual);
    }

    /** Makes the folder for a run's journal, which finds out at once whether the report can be written. */
    static Path workFolder(Path out) {
        Path work = out.resolve(".work");
        Disk.write(work.resolve(".gitignore"), "*\n");
        return work;
    }
}
