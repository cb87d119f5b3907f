package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The search, restriction and download calls of Atlassian's OpenAPI description of Confluence, two results at a time, for the space HR. */
public final class ScriptedConfluence implements AutoCloseable {
    public static final String TOKEN = "atl-secret-token";

    /** An attachment's parent is its page. */
    public record Content(String type, String title, int version, String body, String parent, boolean restricted) {}

    public final NavigableMap<String, Content> contents = new ConcurrentSkipListMap<>();
    public final List<String> downloads = new CopyOnWriteArrayList<>();
    public final List<String> credentialsAtMedia = new CopyOnWriteArrayList<>();
    public final AtomicInteger throttled = new AtomicInteger();
    public volatile boolean failsAfterFirstPage;
    public volatile boolean isTokenExpired;
    public volatile boolean isDataCenter;

    /** By a page's id, its storage format, where that differs from how it is rendered. */
    public final Map<String, String> storage = new ConcurrentHashMap<>();

    /** The ids of the drafts, which are not listed and whose restrictions give 404; and of what cannot be downloaded. */
    public final Set<String> drafts = ConcurrentHashMap.newKeySet();

    public final Set<String> broken = ConcurrentHashMap.newKeySet();

    /** The site's own address, which the API gives in its replies. */
    public volatile String site = "";

    private final LoopbackServer media = new LoopbackServer(exchange -> {
        credentialsAtMedia.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
        LoopbackServer.send(
                exchange,
                200,
                contents.get(exchange.getRequestURI().getPath().substring(1))
                        .body()
                        .getBytes(UTF_8));
    });
    private final LoopbackServer server = new LoopbackServer(this::handle);

    public String url() {
        return server.url() + "/wiki";
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        Map<String, String> query = Stream.of(
                        requireNonNullElse(exchange.getRequestURI().getRawQuery(), "a=b")
                                .split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> URLDecoder.decode(pair[1], UTF_8)));
        boolean isKnown = !isTokenExpired
                && ("Basic " + Base64.getEncoder().encodeToString(("bot@example.org:" + TOKEN).getBytes(UTF_8)))
                        .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        if (throttled.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            exchange.getResponseHeaders().set("Retry-After", "1");
            LoopbackServer.send(exchange, 429, new byte[0]);
        } else if (broken.contains(path.replaceFirst(".*/(\\w+)/download$", "$1"))) {
            LoopbackServer.send(exchange, 500, new byte[0]);
        } else if (drafts.contains(path.replaceFirst(".*/(\\w+)/restriction/.*", "$1"))) {
            LoopbackServer.send(exchange, 404, new byte[0]);
        } else if (path.matches(
                        isDataCenter
                                ? "/wiki/download/attachments/\\w+/file"
                                : "/wiki/rest/api/content/\\w+/child/attachment/\\w+/download")
                && isKnown) {
            String id = path.replaceFirst(".*/(\\w+)/\\w+$", "$1");
            downloads.add(id);
            exchange.getResponseHeaders().set("Location", media.url() + "/" + id);
            LoopbackServer.send(exchange, 302, new byte[0]);
        } else if (path.startsWith("/wiki/download/")) {
            LoopbackServer.send(exchange, 401, new byte[0]);
        } else if (path.endsWith("/restriction/byOperation/read")) {
            LoopbackServer.send(exchange, 200, Json.bytes(read(contents.get(path.split("/", -1)[5]))));
        } else if (!path.equals("/wiki/rest/api/content/search")
                || (failsAfterFirstPage && query.containsKey("cursor"))) {
            LoopbackServer.send(exchange, failsAfterFirstPage ? 500 : 404, new byte[0]);
        } else {
            String cql = query.get("cql");
            List<String> ids = contents.tailMap(query.getOrDefault("cursor", ""), false).keySet().stream()
                    .filter(id -> isKnown
                            && !drafts.contains(id)
                            && (cql.equals("id=" + id)
                                    || cql.startsWith("space=\"HR\" and type="
                                            + contents.get(id).type())))
                    .toList();
            String next = "/rest/api/content/search?"
                    + exchange.getRequestURI().getRawQuery().replaceFirst("&cursor=.*", "") + "&cursor=";
            LoopbackServer.send(
                    exchange,
                    200,
                    Json.bytes(Map.of(
                            "results",
                            ids.stream()
                                    .limit(2)
                                    .map(id -> result(id, query.get("expand")))
                                    .toList(),
                            "_links",
                            ids.size() > 2
                                    ? Map.of("base", site.isEmpty() ? url() : site, "next", next + ids.get(1))
                                    : Map.of("base", site.isEmpty() ? url() : site))));
        }
    }

    /** Only what was asked to be expanded is there. */
    private Map<String, Object> result(String id, String expand) {
        Content content = contents.get(id);
        Map<String, Object> result = new HashMap<>(Map.of(
                "id",
                id,
                "type",
                content.type(),
                "title",
                content.title(),
                "_links",
                Map.of("webui", "/spaces/HR/pages/" + id, "download", "/download/attachments/" + id + "/file?api=v2")));
        Map.<String, Supplier<Object>>of(
                        "version",
                                () -> Map.of(
                                        "number",
                                        content.version(),
                                        "when",
                                        "2026-03-0" + content.version() + "T09:00:00.000Z"),
                        "container", () -> Map.of("id", content.parent()),
                        "ancestors",
                                () -> Stream.iterate(
                                                content.parent(),
                                                up -> !up.isEmpty(),
                                                up -> contents.get(up).parent())
                                        .map(up -> Map.of("id", up))
                                        .toList(),
                        "restrictions", () -> Map.of("read", read(content)),
                        "body",
                                () -> {
                                    downloads.add(id);
                                    return Map.of(
                                            "export_view",
                                            Map.of("value", content.body()),
                                            "storage",
                                            Map.of("value", storage.getOrDefault(id, content.body())));
                                })
                .forEach((name, value) ->
                        result.compute(name, (any, none) -> expand.contains(name) ? value.get() : null));
        return result;
    }

    private static Map<String, Object> read(Content content) {
        return Map.of(
                "operation",
                "read",
                "restrictions",
                Map.of(
                        "user", Map.of("results", List.of()),
                        "group",
                                Map.of(
                                        "results",
                                        content.restricted() ? List.of(Map.of("name", "board")) : List.of())));
    }

    @Override
    public void close() {
        server.close();
        media.close();
    }
}
