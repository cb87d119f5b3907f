package dev.plumbline.cli;

import dev.plumbline.base.Json;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code plumbline serve}. */
@CommandLine.Command(name = "serve", description = "Answer questions over HTTP and Kafka.", sortOptions = false)
final class Serve extends SettingFlags implements Callable<Integer> {
    /** Not an exit status: the server's threads go on. */
    static final int RUNNING = -1;

    @CommandLine.Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "The folder of documents (default: the sample corpus).")
    @Nullable
    String corpus;

    @CommandLine.Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where records, index and topics are kept (default: data).")
    @Nullable
    String data;

    @CommandLine.Option(names = "--port", paramLabel = "PORT", description = "The HTTP port (default: 8080).")
    @Nullable
    Integer port;

    @CommandLine.Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            description = "The embedded broker's port (default: 9092).")
    @Nullable
    Integer kafkaPort;

    @Override
    public Integer call() {
        Map<String, String> settings = settings();
        Json.object(
                        "plumbline.corpus.dir",
                        corpus,
                        "plumbline.data.dir",
                        data,
                        "plumbline.http.port",
                        port,
                        "plumbline.kafka.port",
                        kafkaPort)
                .forEach((name, value) -> settings.put(name, value.toString()));
        Server.start(settings);
        return RUNNING;
    }
}
