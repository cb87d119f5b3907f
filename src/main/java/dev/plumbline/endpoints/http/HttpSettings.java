package dev.plumbline.endpoints.http;

import dev.plumbline.access.Access;
import dev.plumbline.access.ApiKey;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.base.Problem;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.http}.
 *
 * @param address what to listen on
 * @param port 0 takes any free one
 * @param threads questions, checks and searches worked on at once; beyond that only a caller who holds few is let in
 * @param rate requests a minute from one key or person, or else from one address
 * @param keys by name; with any, every request needs one
 * @param session how long a sign-in lasts
 * @param allowAnonymous allows listening beyond loopback with neither keys nor sign-on
 * @param hosts names other than localhost under which a browser may reach the server over plain HTTP
 * @param samples the questions that the chat page offers; by default it makes some from titles
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.http", ignoreUnknownFields = false)
public record HttpSettings(
        @DefaultValue("127.0.0.1") String address,
        @DefaultValue("8080") @Min(0) @Max(65535) int port,
        @DefaultValue("64") @Min(1) int threads,
        @DefaultValue("60000") @Min(1) int rate,
        @DefaultValue Map<String, ApiKey> keys,
        @DefaultValue("8h") @DurationMin(seconds = 1) Duration session,
        @DefaultValue("false") boolean allowAnonymous,
        @DefaultValue List<String> hosts,
        @DefaultValue List<String> samples) {

    /** True when callers must say who they are. */
    public boolean isGuarded(OidcSettings oidc) {
        return !keys.isEmpty() || oidc.isOn();
    }

    /** The secrets of the keys that have the role admin. */
    public List<String> adminSecrets() {
        return keys.values().stream()
                .filter(key -> key.roles().contains(Access.ADMIN))
                .map(ApiKey::secret)
                .filter(Objects::nonNull)
                .toList();
    }

    public void requireGuarded(String listenOn, OidcSettings oidc) {
        try {
            if (!isGuarded(oidc)
                    && !allowAnonymous
                    && !InetAddress.getByName(listenOn).isLoopbackAddress()) {
                throw Problem.setup(
                        "Listening on " + listenOn
                                + " with no API key would let anyone read and change the documents. Set plumbline.http.keys.NAME.secret, plumbline.oidc.issuer, or plumbline.http.allow-anonymous=true.");
            }
        } catch (UnknownHostException e) {
            throw Problem.setup("plumbline.http.address is \"" + listenOn + "\", which is no address of this machine.");
        }
    }
}
