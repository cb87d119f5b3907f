package dev.plumbline.cli;

import dev.plumbline.app.Launch;
import dev.plumbline.base.Problem;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.DatabaseSettings;
import dev.plumbline.db.Move;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import org.springframework.boot.context.properties.bind.Binder;
import picocli.CommandLine;

/** {@code plumbline move}. */
@CommandLine.Command(
        name = "move",
        sortOptions = false,
        description =
                "Copy every record from the data folder's SQLite database to the empty PostgreSQL database in plumbline.database.url. Stop the server first.")
final class MoveCommand extends ServeFlags implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        Terminal.silenceLog();
        Binder settings = Binder.get(Launch.environment(settings()));
        DatabaseSettings target = settings.bindOrCreate("plumbline.database", DatabaseSettings.class);
        if (!target.isShared()) {
            throw Problem.invalid("Name the PostgreSQL database with plumbline.database.url, .user and .password.");
        }
        Map<String, Long> rows = Move.toPostgres(settings.bindOrCreate("plumbline.data", DataSettings.class), target);
        command()
                .getOut()
                .println("Copied " + rows.get("documents") + " documents and " + rows.get("answers") + " answers to "
                        + target
                        + ". Start the server with the same settings. The SQLite file is kept, and is no longer used.");
        return 0;
    }
}
