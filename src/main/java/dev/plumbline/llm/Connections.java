package dev.plumbline.llm;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.spending.DailyBudget;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Which connection plays each role. */
@Component
class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private final Map<Role, Connection> byRole = new EnumMap<>(Role.class);
    private final LlmSettings settings;
    private final @Nullable Connection fallback;

    Connections(LlmSettings settings, Environment environment, OutsideHttp http) {
        this.settings = settings;
        Map<Endpoint, Connection> shared = new LinkedHashMap<>();
        for (Role role : Role.values()) {
            Endpoint endpoint = Endpoint.of(role, settings, environment);
            if (endpoint != null) {
                byRole.put(role, shared.computeIfAbsent(endpoint, each -> new Connection(each, settings, http)));
            }
        }
        Endpoint spare = shared.isEmpty() ? null : Endpoint.fallback(settings, environment);
        fallback = spare == null ? null : shared.computeIfAbsent(spare, each -> new Connection(each, settings, http));
        shared.keySet().forEach(endpoint -> LOG.info("Questions and passages may be sent to {}", endpoint));
        if (shared.isEmpty()) {
            LOG.info("No LLM is in use: answers are quoted from the documents.");
            for (Provider provider : EnumSet.range(Provider.GROQ, Provider.GEMINI)) {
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

    Connection of(ChatCall call) {
        return call.onFallback() ? requireNonNull(fallback) : of(call.role());
    }

    boolean canFallBack(ChatCall call) {
        return fallback != null && !of(call).equals(fallback);
    }

    /** Says how each server's last call went. It makes no call of its own. */
    @Bean("llmHealthIndicator")
    HealthIndicator health() {
        return () -> {
            Map<String, String> states = new TreeMap<>();
            List<Connection> all = all();
            all.forEach(each -> states.put(
                    each.endpoint().toString(),
                    each.lastFailure().map(Problem::detail).orElse("no failure")));
            return (all.stream().anyMatch(each -> each.lastFailure().isPresent()) ? Health.down() : Health.up())
                    .withDetails(states)
                    .build();
        };
    }

    private List<Connection> all() {
        return Stream.concat(byRole.values().stream(), Stream.ofNullable(fallback))
                .toList();
    }

    @Bean
    DailyBudget dailyBudget(Prices prices, ObjectProvider<JdbcClient> jdbc) {
        DailyBudget budget = new DailyBudget(settings.dailyBudget(), jdbc.getIfAvailable());
        all().stream()
                .map(each -> each.endpoint().model())
                .filter(model -> budget.needsPrices() && !prices.has(model))
                .findFirst()
                .ifPresent(model -> {
                    throw Problem.setup("plumbline.llm.daily-budget needs the price of " + model
                            + " in plumbline.llm.prices. Or give the budget in tokens, such as \"2000000 tokens\".");
                });
        return budget;
    }

    boolean isNamed(Role role) {
        return settings.roles().containsKey(role);
    }
}
