package dev.plumbline.documents.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.utils.URIUtils;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/**
 * Fetches web pages. The address guard sits in the name lookup of every connection, so neither a redirect nor a name
 * that changes its address gets round it. For that reason only a {@link #proxied} fetcher uses a proxy.
 */
@Component
public class PageFetcher {
    private static final int TIMEOUT_SECONDS = 15;
    private static final int MOST_REDIRECTS = 5;
    private static final Pattern SIGN_IN = Pattern.compile(
            "(?i)^https?://(?:login|signin|sso|auth|accounts)\\.|^[^?]*/(?:\\w*log-?[io]n|sign[-_]?in|sso|saml2?|authorize)(?:\\.\\w+)?/?(?:\\?|$)|[?&](?:client_id|SAMLRequest)=");
    private static final Pattern PASSWORD_FIELD = Pattern.compile("(?i)<input[^<>]*type\\s*=\\s*[\"']?password");

    @SuppressWarnings("ArrayRecordComponent")
    public record Page(int status, Map<String, String> headers, byte[] bytes) {
        /** By its name in lower case; empty if it is absent. */
        public String header(String name) {
            return headers.getOrDefault(name, "");
        }

        public String contentType() {
            return header("content-type");
        }

        /** Where the reply to this URL sends the client on to. */
        public Optional<String> redirect(String url) {
            if (!Set.of(301, 302, 303, 307, 308).contains(status)
                    || header("location").isBlank()) {
                return Optional.empty();
            }
            try {
                URI target = URIUtils.resolve(
                        URI.create(url), header("location").strip().replace(" ", "%20"));
                if (target.toString().matches("https?://.+")
                        && target.getHost() != null
                        && target.getUserInfo() == null) {
                    return Optional.of(target.toString());
                }
                throw new IllegalArgumentException();
            } catch (IllegalArgumentException wrong) {
                throw new Problem(
                        Problem.Kind.UNREADABLE, "The page redirects to something that is not a web address.");
            }
        }
    }

    /** The page is behind a sign-in form, which must not be taken for it. */
    public static final class SignIn extends Problem {
        private static final long serialVersionUID = 1L;

        public SignIn() {
            super(
                    Problem.Kind.UNREADABLE,
                    "The page redirects to a sign-in page. Add its site as a source with credentials, or upload the file.");
        }
    }

    private static final class Refused extends UnknownHostException {
        private static final long serialVersionUID = 1L;

        Refused(String host) {
            super(host + " has a private or loopback address. To allow it, add it to plumbline.corpus.allowed-hosts.");
        }
    }

    private final CorpusSettings settings;
    private final DnsResolver resolver;
    private final Proxies proxies;
    private final boolean isProxied;
    private final String trusted;

    @Autowired
    public PageFetcher(CorpusSettings settings, Proxies proxies) {
        this(settings, proxies, SystemDefaultDnsResolver.INSTANCE);
    }

    PageFetcher(CorpusSettings settings, Proxies proxies, DnsResolver resolver) {
        this(settings, proxies, resolver, false, "");
    }

    private PageFetcher(
            CorpusSettings settings, Proxies proxies, DnsResolver resolver, boolean isProxied, String trusted) {
        this.settings = settings;
        this.proxies = proxies;
        this.resolver = resolver;
        this.isProxied = isProxied;
        this.trusted = trusted;
    }

    /** A fetcher for which this host too may have a private address. */
    public PageFetcher trusting(String host) {
        return new PageFetcher(settings, proxies, resolver, isProxied, host);
    }

    /** A fetcher that goes through the environment's proxy, for the addresses that the operator named in the settings. */
    public PageFetcher proxied() {
        return new PageFetcher(settings, proxies, resolver, true, trusted);
    }

    private InetAddress[] guarded(String host) throws UnknownHostException {
        InetAddress[] addresses = resolver.resolve(host);
        boolean allowed = settings.allowPrivate()
                || host.equalsIgnoreCase(trusted)
                || settings.allowedHosts().stream().anyMatch(host::equalsIgnoreCase);
        if (!allowed && Arrays.stream(addresses).anyMatch(PageFetcher::isPrivate)) {
            throw new Refused(host);
        }
        return addresses;
    }

    /** With a proxy, the only connection is to the proxy, so the page's host is checked beforehand. */
    private OutsideHttp clientFor(URI url) throws Refused {
        DnsResolver lookup = new SystemDefaultDnsResolver() {
            @Override
            public InetAddress[] resolve(String host) throws UnknownHostException {
                return guarded(host);
            }
        };
        if (isProxied && proxies.select(url).get(0).type() == Proxy.Type.HTTP) {
            try {
                guarded(url.getHost());
            } catch (Refused refused) {
                throw refused;
            } catch (UnknownHostException knownToTheProxyAlone) {
                // Behind a proxy, outside names often cannot be looked up.
            }
            return new OutsideHttp(proxies, resolver);
        }
        return new OutsideHttp(null, lookup);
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
        return following(url, each -> request(each, Map.of()));
    }

    /** Makes the request for the URL, and then for each that it redirects to. */
    public static Page following(String url, Function<String, Page> request) {
        String address = url;
        for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
            Page page = request.apply(address);
            Optional<String> next = page.redirect(address);
            if (next.isEmpty()) {
                if (hops > 0 && !address.equals(url + "/") && asksForPassword(page)) {
                    throw new SignIn();
                }
                return page;
            }
            address = next.get();
            if (looksLikeSignIn(url, address)) {
                throw new SignIn();
            }
        }
        throw new Problem(
                Problem.Kind.UNREADABLE, "The page could not be fetched (more than " + MOST_REDIRECTS + " redirects).");
    }

    public static boolean asksForPassword(Page page) {
        return page.contentType().contains("html")
                && PASSWORD_FIELD.matcher(new String(page.bytes(), UTF_8)).find();
    }

    public static boolean looksLikeSignIn(String from, String to) {
        return SIGN_IN.matcher(to).find() && !SIGN_IN.matcher(from).find();
    }

    /** One request, whose redirect is not followed. */
    public Page request(String url, Map<String, String> headers) {
        return request(url, headers, Duration.ofSeconds(2L * TIMEOUT_SECONDS));
    }

    /** The same, with the longest time that the whole reply may take. */
    public Page request(String url, Map<String, String> headers, Duration longest) {
        HttpGet request = new HttpGet(url);
        headers.forEach(request::setHeader);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        var unused = ended.orTimeout(longest.toMillis(), TimeUnit.MILLISECONDS).exceptionally(trickling -> {
            request.cancel();
            return null;
        });
        try (OutsideHttp client = clientFor(URI.create(url))) {
            return client.stream(request, Duration.ofSeconds(TIMEOUT_SECONDS), response -> {
                byte[] bytes = response.getEntity() == null
                        ? new byte[0]
                        : response.getEntity().getContent().readNBytes(settings.mostBytes() + 1);
                if (bytes.length > settings.mostBytes()) {
                    request.cancel();
                    throw new Problem(Problem.Kind.TOO_LARGE, "The page is " + settings.sizeLimit() + ".");
                }
                return new Page(
                        response.getCode(),
                        Stream.of(response.getHeaders())
                                .collect(toMap(
                                        header -> header.getName().toLowerCase(Locale.ROOT),
                                        header -> requireNonNullElse(header.getValue(), ""),
                                        (first, next) -> first + ", " + next)),
                        bytes);
            });
        } catch (Refused refused) {
            throw Problem.invalid("The page was not fetched: " + refused.getMessage());
        } catch (IOException e) {
            throw new Problem(
                    Problem.Kind.UNREADABLE,
                    "The page could not be fetched (" + (e instanceof UnknownHostException ? "unknown host " : "")
                            + Problem.rootMessage(e) + ").");
        } finally {
            ended.complete(null);
        }
    }
}
