package dev.plumbline.endpoints.kafka;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Keys;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** The embedded broker's login, by SASL/PLAIN. The user is {@value #USER}, and the password the key of an administrator. */
public final class BrokerLogin implements AuthenticateCallbackHandler {
    private static final String USER = "plumbline";
    private static final String MODULE = PlainLoginModule.class.getName();
    private static final String DIGESTS = "digests";

    private Set<String> digests = Set.of();

    /** The settings of a broker that takes these passwords, and the one with which it calls itself. */
    static Map<String, String> ofBroker(String own, Collection<String> others) {
        String jaas = login(own) + " " + DIGESTS + "=\""
                + Stream.concat(Stream.of(own), others.stream())
                        .map(Keys::digest)
                        .collect(joining(",")) + "\";";
        Map<String, String> settings = new HashMap<>(Map.of(
                "listener.security.protocol.map", "CLIENTS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "sasl.mechanism.controller.protocol", "PLAIN"));
        for (String listener : List.of("clients", "controller")) {
            settings.put("listener.name." + listener + ".plain.sasl.jaas.config", jaas);
            settings.put(
                    "listener.name." + listener + ".plain.sasl.server.callback.handler.class",
                    BrokerLogin.class.getName());
        }
        return settings;
    }

    static Map<String, String> ofClient(String password) {
        return Map.of(
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                login(password) + ";");
    }

    private static String login(String password) {
        return MODULE + " required username=\"" + USER + "\" password=\""
                + password.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> entries) {
        digests = Set.copyOf(
                List.of(JaasContext.configEntryOption(entries, DIGESTS, MODULE).split(",", -1)));
    }

    /** The password alone decides, so a key's own name does as the user too. */
    @Override
    public void handle(Callback[] callbacks) {
        for (Callback callback : callbacks) {
            if (callback instanceof PlainAuthenticateCallback attempt) {
                attempt.authenticated(digests.contains(Keys.digest(new String(attempt.password()))));
            }
        }
    }

    @Override
    public void close() {
        // It holds nothing.
    }
}
