package dev.plumbline.llm;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** One model on one server. */
record Endpoint(Provider provider, String baseUrl, String model, String apiKey) {

    /** Combines the role's settings, the main ones and the provider's defaults. Null when the role has no LLM. */
    static @Nullable Endpoint of(Role role, LlmSettings settings, Environment environment) {
        LlmSettings.Choice own = settings.roles().getOrDefault(role, new LlmSettings.Choice(null, null, null, null));
        return of(
                role,
                own,
                settings.roles().containsKey(role),
                "plumbline.llm.roles." + role.label(),
                settings,
                environment);
    }

    /** Null when there is no fallback. */
    static @Nullable Endpoint fallback(LlmSettings settings, Environment environment) {
        return settings.fallback() == null
                ? null
                : of(Role.WRITER, settings.fallback(), true, "plumbline.llm.fallback", settings, environment);
    }

    private static @Nullable Endpoint of(
            Role role,
            LlmSettings.Choice own,
            boolean named,
            String prefix,
            LlmSettings settings,
            Environment environment) {
        Provider provider = requireNonNullElse(own.provider(), settings.provider());
        if (provider == Provider.NONE) {
            if (own.provider() == null && named) {
                throw Problem.setup(
                        prefix + " names no provider. Set " + prefix + ".provider or plumbline.llm.provider.");
            }
            return null;
        }
        // The main key and model belong to the main server, and must not follow a role to another.
        boolean sameServer = provider == settings.provider()
                && (own.baseUrl() == null || own.baseUrl().equals(settings.baseUrl()));
        // As in OpenAI's own clients, OPENAI_BASE_URL names the server that OPENAI_API_KEY is for.
        String gateway = provider == Provider.OPENAI
                ? first(environment.getProperty("OPENAI_BASE_URL")).replaceAll("/+$", "")
                : "";
        String baseUrl = first(own.baseUrl(), sameServer ? settings.baseUrl() : null, gateway, provider.address)
                .replaceAll("/+$", "");
        requireAddress(
                baseUrl,
                own.baseUrl() != null
                        ? prefix + ".base-url"
                        : baseUrl.equals(gateway) ? "OPENAI_BASE_URL" : "plumbline.llm.base-url");
        boolean hosted = provider != Provider.OLLAMA && baseUrl.equals(provider.address);
        String usualKey =
                provider.keyVariable.isEmpty() || !(sameServer || baseUrl.equals(first(gateway, provider.address)))
                        ? null
                        : environment.getProperty(provider.keyVariable);
        String key = first(own.apiKey(), sameServer ? settings.apiKey() : null, usualKey);
        if (hosted && key.isEmpty()) {
            throw Problem.setup("The provider " + provider.label() + " needs a key. Set " + provider.keyVariable
                    + " in the environment or in .env, or set plumbline.llm.api-key.");
        }
        if (!key.matches("\\p{Graph}*")) {
            throw Problem.setup(
                    "The key for " + provider.label() + " holds a space or a special character. Copy it again.");
        }
        // A server of the user's own may hold nothing but the model that they named.
        boolean largerJudge = role == Role.JUDGE && hosted;
        String model = first(
                own.model(),
                sameServer && !largerJudge ? settings.model() : null,
                role == Role.JUDGE ? provider.largeModel : provider.smallModel);
        return new Endpoint(provider, provider.base(baseUrl), model, key);
    }

    private static void requireAddress(String url, String setting) {
        try {
            URI address = new URI(url);
            if (address.getQuery() != null) {
                throw Problem.setup(
                        setting
                                + " must have no query. For Azure OpenAI, use https://RESOURCE.openai.azure.com/openai/v1, with the deployment's name as the model.");
            }
            if (url.matches("https?://.+") && address.getHost() != null && address.getUserInfo() == null) {
                return;
            }
        } catch (URISyntaxException e) {
            throw new Problem(Problem.Kind.SETUP, setting + " is not a URL: " + e.getReason() + ".");
        }
        throw Problem.setup(
                setting + " must be a URL such as http://127.0.0.1:8000/v1, with no user or password in it.");
    }

    private static String first(@Nullable String... values) {
        return Arrays.stream(values)
                .filter(value -> value != null && !value.isBlank())
                .findFirst()
                .orElse("")
                .strip();
    }

    String name() {
        return provider.label() + ":" + model;
    }

    @Override
    public String toString() {
        return model + " at " + baseUrl;
    }
}
