package dev.plumbline.cli;

import dev.plumbline.base.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The short flags for where a server keeps its files and listens. */
abstract class ServeFlags extends SettingFlags {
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
    Map<String, String> settings() {
        Map<String, String> settings = super.settings();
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
        return settings;
    }
}
