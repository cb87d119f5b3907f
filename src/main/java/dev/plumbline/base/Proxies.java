package dev.plumbline.base;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.Credentials;
import org.apache.hc.client5.http.auth.CredentialsProvider;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Chooses a proxy from HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Java ignores, or else as Java would. */
@Component
public final class Proxies extends ProxySelector implements CredentialsProvider {
    /** A pattern for the ways to write this machine's own name in an address. */
    public static final String LOOPBACK_HOST = "(localhost|127(\\.\\d+){3}|\\[::1])";

    private final Environment environment;

    public Proxies(Environment environment) {
        this.environment = environment;
    }

    @Override
    public List<Proxy> select(URI target) {
        URI proxy = proxyFor(target.getScheme());
        if (proxy == null) {
            return ProxySelector.getDefault().select(target);
        }
        if (isExempt(target)) {
            return List.of(Proxy.NO_PROXY);
        }

        return List.of(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.getHost(), portOf(proxy))));
    }

    /** With any user and password, for a client that takes a proxy as a URL. Null for a direct connection. */
    public @Nullable String addressFor(URI target) {
        URI proxy = proxyFor(target.getScheme());
        return proxy == null || isExempt(target) ? null : proxy.toString();
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException failure) {
        // There is no second proxy to try; the caller reports the failure.
    }

    /** Answers a proxy's challenge with the user and password in its address, when there are any. */
    @Override
    public @Nullable Credentials getCredentials(AuthScope asker, HttpContext context) {
        return Stream.of("https", "http")
                .map(this::proxyFor)
                .filter(Objects::nonNull)
                .filter(proxy -> proxy.getHost().equalsIgnoreCase(asker.getHost()) && portOf(proxy) == asker.getPort())
                .map(proxy -> requireNonNullElse(proxy.getUserInfo(), "").split(":", 2))
                .filter(parts -> parts.length == 2)
                .findFirst()
                .map(parts -> new UsernamePasswordCredentials(parts[0], parts[1].toCharArray()))
                .orElse(null);
    }

    /** The same for Java's own HTTP client, which Git uses. It answers a proxy alone. */
    public Authenticator authenticator() {
        return new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return getRequestorType() == RequestorType.PROXY
                                && getCredentials(
                                                new AuthScope(getRequestingHost(), getRequestingPort()),
                                                HttpClientContext.create())
                                        instanceof UsernamePasswordCredentials login
                        ? new PasswordAuthentication(login.getUserName(), login.getUserPassword())
                        : null;
            }
        };
    }

    private static int portOf(URI proxy) {
        return proxy.getPort() < 0 ? 80 : proxy.getPort();
    }

    private @Nullable URI proxyFor(String scheme) {
        String address = variable(scheme + "_proxy");
        if (address.isEmpty()) {
            return null;
        }
        try {
            return new URI(address.contains("://") ? address : "http://" + address).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw Problem.setup(scheme.toUpperCase(Locale.ROOT) + "_PROXY is not an address such as http://host:3128.");
        }
    }

    private boolean isExempt(URI target) {
        String host = requireNonNullElse(target.getHost(), "").toLowerCase(Locale.ROOT);
        return host.matches(LOOPBACK_HOST)
                || Arrays.stream(variable("no_proxy").toLowerCase(Locale.ROOT).split("[,\\s]+"))
                        .map(name -> name.replaceFirst("^\\*?\\.", ""))
                        .filter(name -> !name.isEmpty())
                        .anyMatch(name -> name.equals("*") || host.equals(name) || host.endsWith("." + name));
    }

    private String variable(String name) {
        return environment
                .getProperty(name, environment.getProperty(name.toUpperCase(Locale.ROOT), ""))
                .strip();
    }
}
