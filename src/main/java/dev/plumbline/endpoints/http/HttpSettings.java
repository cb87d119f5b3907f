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
 * The HTTP server, and its keys.
 *
 * @param address The address to listen on.
 * @param port 0 takes any free port. Its flag is {@code --port}.
 * @param threads Questions, checks and searches worked on at once. Beyond that the room is [shared
 *     out](operations.md#sharing-the-room).
 * @param rate Requests a minute from one key, person or address.
 * @param keys [API keys](access.md#api-keys): {@code http.keys.NAME.secret}, {@code .roles}, {@code .groups} and
 *     {@code .tags}.
 * @param session How long a sign-in lasts.
 * @param allowAnonymous Allows listening beyond loopback with neither keys nor sign-on.
 * @param hosts Names other than {@code localhost} under which a browser may reach the server over plain HTTP.
 * @param samples The questions that the chat page offers. Default: made from titles.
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
