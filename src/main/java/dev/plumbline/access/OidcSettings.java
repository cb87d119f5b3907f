package dev.plumbline.access;

import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * [Sign-on](access.md#sign-on) with OpenID Connect.
 *
 * @param issuer The issuer's URL, exactly as its tokens give it.
 * @param clientId For signing in to the pages. Without it, only bearer tokens are taken.
 * @param clientSecret That client's secret. A public client has none.
 * @param audience What a bearer token must be meant for; several with commas between. Default: the client id.
 * @param groupsClaim The claim that lists a person's groups: its name, or a path with dots.
 * @param roles The groups that have each role: {@code oidc.roles.ask}, {@code .review} and {@code .admin}. Default:
 *     everyone may ask.
 * @param require Claims that every token must have, as in {@code oidc.require.hd=example.org,example.com}.
 * @param scopes Asked for beside {@code openid}; the last only where the issuer offers it.
 * @param apiScopes What an MCP client is told to ask for. Default: {@code openid} and those, less
 *     {@code offline_access}.
 * @param recheck How long a [session](access.md#sessions)'s groups hold before the issuer is asked again.
 * @param url The address at which people reach Plumbline. Set it behind a proxy. Default: that of the request.
 */
@ConfigurationProperties(prefix = "plumbline.oidc", ignoreUnknownFields = false)
public record OidcSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue List<String> audience,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue Map<Access, List<String>> roles,
        @DefaultValue Map<String, List<String>> require,

        @DefaultValue({"profile", "email", "offline_access"})
        List<String> scopes,

        @DefaultValue List<String> apiScopes,
        @DefaultValue("5m") Duration recheck,
        @DefaultValue("") String url) {
    static final String OFFLINE_ACCESS = "offline_access";

    public OidcSettings {
        roles = roles.entrySet().stream().collect(toMap(Map.Entry::getKey, role -> Groups.rejoin(role.getValue())));
    }

    /** Binds the settings, or throws why they cannot be used. */
    public static OidcSettings read(Binder binder) {
        OidcSettings settings = binder.bindOrCreate("plumbline.oidc", OidcSettings.class);
        if (!settings.isOn()
                && !(settings.clientId.isEmpty() && settings.audience.isEmpty() && settings.roles.isEmpty())) {
            throw Problem.setup("plumbline.oidc.issuer is missing. Set it to your identity provider's issuer URL.");
        }
        if (!settings.issuer.matches("(?:https?://[^\\s?#]+)?")
                || settings.issuer.contains("/.well-known/")
                || !settings.url.matches("(?:https?://[^\\s/?#]+/?)?")) {
            throw Problem.setup(
                    "plumbline.oidc.issuer must be a URL without /.well-known/..., and plumbline.oidc.url one with no path, such as https://ask.example.org.");
        }
        if (settings.isOn() && settings.audiences().isEmpty()) {
            throw Problem.setup(
                    "Set plumbline.oidc.client-id for the pages, or plumbline.oidc.audience for bearer tokens alone.");
        }
        if (settings.issuer.matches("https://accounts\\.google\\.com/?") && settings.require.isEmpty()) {
            throw Problem.setup(
                    "Google signs in any account. Name your organisation's domain, as in plumbline.oidc.require.hd=example.org.");
        }
        if (!settings.scopesForPrograms().stream().allMatch(scope -> scope.matches("[\\p{Graph}&&[^\"\\\\]]+"))) {
            throw Problem.setup(
                    "plumbline.oidc.scopes and .api-scopes must have commas between their scopes, and no space or quotation mark.");
        }
        return settings;
    }

    public boolean isOn() {
        return !issuer.isEmpty();
    }

    /** True when people can sign in to the pages. */
    public boolean hasLogin() {
        return !clientId.isEmpty();
    }

    List<String> audiences() {
        return audience.isEmpty() && hasLogin() ? List.of(clientId) : audience;
    }

    /** What a program should ask the issuer for, to get a token with a person's groups. */
    public List<String> scopesForPrograms() {
        return apiScopes.isEmpty()
                ? Stream.concat(Stream.of("openid"), scopes.stream())
                        .filter(scope -> !scope.equals(OFFLINE_ACCESS))
                        .distinct()
                        .toList()
                : apiScopes;
    }

    /** Where people reach Plumbline, or else the given address. */
    public String urlOr(String otherwise) {
        return url.isEmpty() ? otherwise : url.replaceFirst("/$", "");
    }

    @Override
    public String toString() {
        return "OidcSettings[" + issuer + "]";
    }
}
