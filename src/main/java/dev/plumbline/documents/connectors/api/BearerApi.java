package dev.plumbline.documents.connectors.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;

/** A JSON API that takes a token. It renews the token when that is refused, waits when it is throttled, and sends the token to no other server. */
public final class BearerApi {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
    private static final Duration LONGEST_CALL = Duration.ofMinutes(10);
    private static final int TRIES_WHEN_THROTTLED = 8;
    private static final int TRIES_WHEN_FAILING = 3;

    /** The server's reply was no success. */
    public static final class Refused extends Problem {
        private static final long serialVersionUID = 1L;
        private final int status;

        Refused(int status, String detail) {
            super(Problem.Kind.UNAVAILABLE, detail);
            this.status = status;
        }

        public boolean is(int... statuses) {
            return IntStream.of(statuses).anyMatch(each -> each == status);
        }
    }

    private final PageFetcher fetcher;
    private final String base;
    private final Supplier<String> newToken;
    private final Consumer<Duration> pause;
    private @Nullable String token;

    /** The operator named the base, so it may have a private address. */
    public BearerApi(PageFetcher fetcher, String base, Supplier<String> newToken, Consumer<Duration> pause) {
        this.base = base.strip().replaceFirst("/+$", "");
        this.fetcher = fetcher.proxied().trusting(URI.create(this.base).getHost());
        this.newToken = newToken;
        this.pause = pause;
    }

    public static String encode(String text) {
        return UriUtils.encode(text, UTF_8);
    }

    /** The address is a path below the base, or a whole URL. */
    public JsonNode get(String address, Map<String, String> headers) {
        Page reply = requireSuccess(send(address.startsWith("/") ? base + address : address, headers));
        try {
            JsonNode json = Json.MAPPER.readTree(reply.bytes());
            if (json.isObject()) {
                return json;
            }
            throw new IOException();
        } catch (IOException notJson) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "The reply of " + base + " is not that of its API. Check the source's .endpoint.");
        }
    }

    public JsonNode get(String address) {
        return get(address, Map.of());
    }

    /** Reads each page as the stream is. {@code next} gives the address after a page, or an empty text. */
    public Stream<JsonNode> pages(String address, Map<String, String> headers, Function<JsonNode, String> next) {
        Set<String> asked = new HashSet<>();
        return Stream.iterate(get(address, headers), page -> !page.isMissingNode(), page -> {
            String following = next.apply(page);
            if (!following.isEmpty() && !asked.add(following)) {
                throw new Problem(Problem.Kind.UNAVAILABLE, "The listing of " + base + " goes round in a circle.");
            }
            return following.isEmpty() ? Json.MAPPER.missingNode() : get(following, headers);
        });
    }

    /** A list in a reply. Its absence must not pass for an empty one, which would delete documents. */
    public Stream<JsonNode> list(JsonNode page, String field) {
        if (!page.path(field).isArray()) {
            throw new Problem(Problem.Kind.UNAVAILABLE, "The reply of " + base + " has no list \"" + field + "\".");
        }
        return page.get(field).valueStream();
    }

    /** Gives nothing for a file that has gone. */
    public Optional<byte[]> download(String address) {
        Page file =
                PageFetcher.following(address.startsWith("/") ? base + address : address, url -> send(url, Map.of()));
        return file.status() == 404
                ? Optional.empty()
                : Optional.of(requireSuccess(file).bytes());
    }

    /** For a server other than the base that takes the same token. */
    public BearerApi at(String otherBase) {
        return new BearerApi(fetcher, otherBase, newToken, pause);
    }

    public String token() {
        if (token == null) {
            token = newToken.get();
        }
        return token;
    }

    private Page send(String url, Map<String, String> headers) {
        return new Retries(TRIES_WHEN_THROTTLED, LONGEST_WAIT, pause)
                .repeat(
                        BearerApi::isThrottled,
                        page -> Retries.retryAfter(page.header("retry-after")),
                        () -> new Retries(TRIES_WHEN_FAILING, LONGEST_WAIT, pause)
                                .repeat(page -> page.status() >= 500 && !isThrottled(page), () -> {
                                    Page reply = once(url, headers);
                                    if (reply.status() != 401) {
                                        return reply;
                                    }
                                    token = null;
                                    return once(url, headers);
                                }));
    }

    private Page once(String url, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        all.put("User-Agent", "ISV|Plumbline|Plumbline/1.0"); // Microsoft throttles a client without one sooner
        if (url.startsWith(base + "/")) {
            all.put("Authorization", "Bearer " + token());
        }
        return fetcher.request(url, all, LONGEST_CALL);
    }

    private static boolean isThrottled(Page page) {
        return page.status() == 429
                || (page.status() == 503 && !page.header("retry-after").isEmpty())
                || (page.status() == 403
                        && new String(page.bytes(), UTF_8).matches("(?is).*(?:rate|daily)LimitExceeded.*"));
    }

    private Page requireSuccess(Page reply) {
        if (reply.status() == 200) {
            return reply;
        }
        String said;
        try {
            said = Json.MAPPER.readTree(reply.bytes()).at("/error/message").asText();
        } catch (IOException notJson) {
            said = "";
        }
        throw new Refused(
                isThrottled(reply) ? 429 : reply.status(),
                URI.create(base).getHost() + " answered HTTP " + reply.status()
                        + (said.isEmpty() ? "." : ": " + StringUtils.truncate(said, 300)));
    }
}
