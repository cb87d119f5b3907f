package dev.plumbline.cli;

import dev.plumbline.doors.kafka.Replay;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** {@code plumbline replay}. */
@CommandLine.Command(
        name = "replay",
        sortOptions = false,
        description = "Send the dead letters that have not been replayed yet to their topics again.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All were sent.", "1:The topic refused some.", "2:Wrong arguments, or no broker."})
final class ReplayCommand extends BrokerCommand implements Callable<Integer> {
    @CommandLine.Option(names = "--all", description = "Also those that were replayed before.")
    boolean all;

    @CommandLine.Option(names = "--dry-run", description = "List them with their errors, and send nothing.")
    boolean dryRun;

    @Override
    public Integer call() {
        PrintWriter out = command().getOut();
        Replay.Result result = Replay.run(broker(), all, dryRun, line -> out.println(Terminal.safe(line)));
        out.println(result.letters()
                + (dryRun
                        ? " dead letters would be sent."
                        : " dead letters, " + (result.letters() - result.refused()) + " sent again."));
        return result.refused() == 0 ? 0 : 1;
    }
}
