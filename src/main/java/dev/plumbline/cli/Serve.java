package dev.plumbline.cli;

import dev.plumbline.app.Server;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** {@code plumbline serve}. */
@CommandLine.Command(name = "serve", description = "Answer questions over HTTP and Kafka.", sortOptions = false)
final class Serve extends ServeFlags implements Callable<Integer> {
    /** Not an exit status: the server's threads go on. */
    static final int RUNNING = -1;

    @Override
    public Integer call() {
        Server.start(settings());
        return RUNNING;
    }
}
