package dev.plumbline.cli;

import dev.plumbline.app.Launch;
import dev.plumbline.doors.kafka.Broker;
import dev.plumbline.doors.kafka.KafkaSettings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import picocli.CommandLine;

/** A command that is a client of the broker. It reads the same settings as the server, without starting Spring. */
abstract class BrokerCommand extends SettingFlags {
    @CommandLine.Option(
            names = {"--bootstrap-servers", "--bootstrap"},
            paramLabel = "HOST:PORT",
            description = "The cluster (default: as in the settings, or the running server's).")
    @Nullable
    String bootstrap;

    @CommandLine.Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            description = "The embedded broker's port on this machine.")
    @Nullable
    Integer kafkaPort;

    @CommandLine.Mixin
    ServerClient server = new ServerClient();

    Broker broker() {
        Terminal.silenceLog();
        KafkaSettings settings =
                Binder.get(Launch.environment(settings())).bindOrCreate("plumbline.kafka", KafkaSettings.class);
        String address = Optional.ofNullable(bootstrap)
                .or(() -> Optional.ofNullable(kafkaPort).map(port -> "127.0.0.1:" + port))
                .or(settings::cluster)
                .or(() -> server.health()
                        .map(health ->
                                health.at("/components/cluster/details/address").textValue()))
                .orElse("127.0.0.1:" + settings.port());
        return new Broker(address, settings);
    }
}
