package dev.plumbline.llm;

import dev.plumbline.base.Proxies;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Which connection plays each role. */
@Component
class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private final Map<Role, Connection> byRole = new EnumMap<>(Role.class);
    private final LlmSettings settings;

    Connections(LlmSettings settings, Environment environment) {
        this.settings = settings;
        Map<Endpoint, Connection> shared = new LinkedHashMap<>();
        for (Role role : Role.values()) {
            Endpoint endpoint = Endpoint.of(role, settings, environment);
            if (endpoint != null) {
                byRole.put(
                        role,
                        shared.computeIfAbsent(
                                endpoint, each -> new Connection(each, settings, new Proxies(environment))));
            }
        }
        shared.keySet().forEach(endpoint -> LOG.info("Questions and passages may be sent to {}", endpoint));
        if (shared.isEmpty()) {
            LOG.info("No LLM is in use: answers are quoted from the documents.");
            for (Provider provider : List.of(Provider.GROQ, Provider.OPENAI)) {
                if (!environment.getProperty(provider.keyVariable, "").isBlank()) {
                    LOG.info(
                            "{} is set but unused. Start with --llm {} to use it.",
                            provider.keyVariable,
                            provider.label());
                }
            }
            if (settings.baseUrl() != null || settings.model() != null || settings.apiKey() != null) {
                LOG.warn(
                        "The LLM settings have no effect while plumbline.llm.provider is none. For an OpenAI-compatible server, start with --llm openai.");
            }
        }
    }

    Optional<Connection> find(Role role) {
        return Optional.ofNullable(byRole.get(role));
    }

    Connection of(Role role) {
        return find(role).orElseThrow();
    }

    boolean isNamed(Role role) {
        return settings.roles().containsKey(role);
    }
}
