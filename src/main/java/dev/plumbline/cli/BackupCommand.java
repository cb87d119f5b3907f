package dev.plumbline.cli;

import static java.util.Objects.requireNonNull;

import dev.plumbline.app.Launch;
import dev.plumbline.base.Problem;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.Database;
import dev.plumbline.db.DatabaseSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import picocli.CommandLine;

/** {@code plumbline backup}. */
@CommandLine.Command(
        name = "backup",
        sortOptions = false,
        description =
                "Copy the SQLite database, even while a server runs. To restore, put the copy in an empty data folder as plumbline.db.")
final class BackupCommand extends ServeFlags implements Runnable {
    @CommandLine.Parameters(paramLabel = "FILE", description = "The copy. It must not exist yet.")
    @Nullable
    Path file;

    @Override
    public void run() {
        Terminal.silenceLog();
        Binder settings = Binder.get(Launch.environment(settings()));
        Path copy = requireNonNull(file);
        if (settings.bindOrCreate("plumbline.database", DatabaseSettings.class).isShared()) {
            throw Problem.invalid("The records are in PostgreSQL. Back them up with pg_dump.");
        }
        if (Files.exists(copy)) {
            throw Problem.invalid(copy + " exists. Choose another name.");
        }
        Database.backUp(
                Path.of(settings.bindOrCreate("plumbline.data", DataSettings.class)
                        .dir()),
                copy);
        command().getOut().println("The backup is " + copy);
    }
}
