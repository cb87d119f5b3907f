package dev.plumbline.cli;

import dev.plumbline.endpoints.kafka.Replay;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** {@code plumbline replay}. */
@CommandLine.Command(
        name = "replay",
        sortOptions = false,
        description = "Send the dead letters that have not been replayed yet to their topics again.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:All were sent, or were outdated.",
            "1:Some could not be sent.",
            "2:Wrong arguments, or no broker."
        })
final class ReplayCommand extends BrokerCommand implements Callable<Integer> {
    @CommandLine.Option(names = "--all", description = "Also those that were replayed before.")
    boolean all;

    @CommandLine.Option(names = "--dry-run", description = "List them with their errors, and send nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        PrintWriter out = command().getOut();
        Replay.Result result = Replay.run(broker(), all, dryRun, line -> out.println(Terminal.safe(line)));
        int sent = result.letters() - result.outdated() - result.refused();
        out.println((dryRun
                        ? sent + " dead letters would be sent"
                        : result.letters() + " dead letters, " + sent + " sent again")
                + (result.outdated() == 0 ? "." : "; " + result.outdated() + " left, because a newer version came."));
        return result.refused() == 0 ? 0 : 1;
    }
}
