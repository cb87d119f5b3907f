package dev.plumbline.access;

import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings under {@code plumbline.oidc}.
 *
 * @param issuer its URL, exactly as its tokens give it; empty for no sign-on
 * @param clientId for signing in to the pages; without it only bearer tokens are taken
 * @param audience what a bearer token must be meant for; by default the client id
 * @param groupsClaim a claim's name, or a path such as realm_access.roles
 * @param roles the groups that have each role; unless "ask" is listed, everyone may ask
 * @param url the address at which people reach Plumbline, where a proxy changes it
 */
@ConfigurationProperties(prefix = "plumbline.oidc", ignoreUnknownFields = false)
public record OidcSettings(
        @DefaultValue("") String issuer,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue List<String> audience,
        @DefaultValue("groups") String groupsClaim,
        @DefaultValue Map<Access, List<String>> roles,
        @DefaultValue({"profile", "email"}) List<String> scopes,
        @DefaultValue("") String url) {

    /** Or why they cannot be used. */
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

    /** Where people reach Plumbline, or else the given address. */
    public String urlOr(String otherwise) {
        return url.isEmpty() ? otherwise : url.replaceFirst("/$", "");
    }

    @Override
    public String toString() {
        return "OidcSettings[" + issuer + "]";
    }
}
