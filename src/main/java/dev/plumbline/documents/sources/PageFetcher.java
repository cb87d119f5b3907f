package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Fetches web pages. The address guard sits in the name lookup of every connection, so neither a redirect nor a name
 * that changes its address gets round it. For that reason no proxy is used.
 */
@Component
public class PageFetcher {
    private static final int TIMEOUT_SECONDS = 15;

    @SuppressWarnings("ArrayRecordComponent")
    public record Page(int status, String contentType, byte[] bytes) {}

    private static final class Refused extends UnknownHostException {
        private static final long serialVersionUID = 1L;

        Refused(String host) {
            super(host + " has a private or loopback address. To allow it, add it to plumbline.corpus.allowed-hosts.");
        }
    }

    private final CorpusSettings settings;
    private final DnsResolver guard;

    @Autowired
    PageFetcher(CorpusSettings settings) {
        this(settings, SystemDefaultDnsResolver.INSTANCE);
    }

    PageFetcher(CorpusSettings settings, DnsResolver resolver) {
        this.settings = settings;
        this.guard = new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                InetAddress[] addresses = resolver.resolve(host);
                boolean allowed = settings.allowPrivate()
                        || settings.allowedHosts().stream().anyMatch(host::equalsIgnoreCase);
                if (!allowed && Arrays.stream(addresses).anyMatch(PageFetcher::isPrivate)) {
                    throw new Refused(host);
                }
                return addresses;
            }
        };
    }

    /** The URL as a document's path: checked, and without its fragment. */
    public static String normalize(String url) {
        try {
            URI address = new URI(url.strip().replaceFirst("(?s)#.*", "").replace(" ", "%20"));
            if (url.strip().matches("https?://.+")
                    && address.getHost() != null
                    && address.getUserInfo() == null
                    && url.length() <= 2000) {
                return address.toString();
            }
        } catch (URISyntaxException e) {
            throw Problem.invalid("The URL is malformed: " + e.getReason() + ".");
        }
        throw Problem.invalid(
                "A page's URL must start with http:// or https://, name a host, and hold no user or password.");
    }

    /** Everything that is not a public unicast address. IPv6 forms that wrap an IPv4 address are refused with them. */
    static boolean isPrivate(InetAddress address) {
        byte[] bytes = address.getAddress();
        int first = bytes[0] & 0xff;
        int second = bytes[1] & 0xff;
        if (bytes.length == 16) {
            return (first & 0xe0) != 0x20
                    || (first == 0x20 && (second == 2 || (second == 1 && bytes[2] == 0 && bytes[3] == 0)));
        }
        return address.isLoopbackAddress()
                || address.isSiteLocalAddress()
                || address.isLinkLocalAddress()
                || first == 0
                || first >= 224
                || (first == 100 && second >= 64 && second < 128)
                || (first == 198 && (second & 0xfe) == 18)
                || (first == 192 && second == 0 && bytes[2] == 0);
    }

    public Page fetch(String url) {
        HttpGet request = new HttpGet(url);
        CompletableFuture.delayedExecutor(2L * TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .execute(request::cancel); // a server that trickles
        try (CloseableHttpClient client = HttpClients.custom()
                .disableAutomaticRetries()
                .disableCookieManagement()
                .setUserAgent("Plumbline")
                .setDefaultRequestConfig(RequestConfig.custom()
                        .setMaxRedirects(5)
                        .setProtocolUpgradeEnabled(false)
                        .build())
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(guard)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                                .setSocketTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                                .build())
                        .build())
                .build()) {
            return client.execute(request, response -> {
                byte[] bytes = response.getEntity() == null
                        ? new byte[0]
                        : response.getEntity().getContent().readNBytes(settings.mostBytes() + 1);
                if (bytes.length > settings.mostBytes()) {
                    request.cancel();
                    throw new Problem(Problem.Kind.TOO_LARGE, "The page is " + settings.sizeLimit() + ".");
                }
                return new Page(
                        response.getCode(),
                        response.getEntity() == null
                                ? ""
                                : requireNonNullElse(response.getEntity().getContentType(), ""),
                        bytes);
            });
        } catch (Refused refused) {
            throw Problem.invalid("The page was not fetched: " + refused.getMessage());
        } catch (IOException e) {
            throw new Problem(
                    Problem.Kind.UNREADABLE,
                    "The page could not be fetched (" + (e instanceof UnknownHostException ? "unknown host " : "")
                            + Problem.rootMessage(e) + ").");
        }
    }
}
