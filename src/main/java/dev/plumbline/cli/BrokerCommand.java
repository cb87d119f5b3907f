package dev.plumbline.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.app.Launch;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.kafka.Broker;
import dev.plumbline.endpoints.kafka.KafkaSettings;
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
        Binder binder = Binder.get(Launch.environment(settings()));
        KafkaSettings settings = binder.bindOrCreate("plumbline.kafka", KafkaSettings.class);
        Optional<String> cluster =
                Optional.ofNullable(bootstrap).or(() -> settings.cluster().filter(any -> kafkaPort == null));
        if (cluster.isPresent()) {
            return new Broker(cluster.get(), settings);
        }
        HttpSettings http = binder.bindOrCreate("plumbline.http", HttpSettings.class);
        // The settings are those of the server on this machine, so their key goes to no other.
        if (server.secret() == null && server.isOnThisMachine()) {
            server.key = http.adminSecrets().stream().findFirst().orElse(null);
        }
        Optional<JsonNode> health = kafkaPort == null ? server.health() : Optional.empty();
        Optional<JsonNode> running =
                health.map(all -> all.at("/components/cluster/details")).filter(JsonNode::isObject);
        // A server that keeps its health's details to itself is guarded.
        boolean asksForLogin = running.map(details -> details.path("login").asBoolean())
                .orElse(health.isPresent() || server.secret() != null || http.isGuarded(OidcSettings.read(binder)));
        if (asksForLogin && server.secret() == null) {
            throw Problem.setup(
                    "With keys or sign-on, the embedded broker asks for a login. Give a key with the role admin, as --key or in PLUMBLINE_API_KEY.");
        }
        return new Broker(
                running.map(details -> details.path("address").textValue())
                        .orElse("127.0.0.1:" + requireNonNullElse(kafkaPort, settings.port())),
                settings,
                asksForLogin ? server.secret() : null);
    }
}
