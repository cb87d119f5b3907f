package dev.plumbline.documents.connectors.confluence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The calls of Confluence's REST API that Cloud and Data Center have in common. */
final class ConfluenceApi {
    static final String RESTRICTIONS = "restrictions.read.restrictions.user,restrictions.read.restrictions.group";

    private final SourceHttp http;
    private final String base;

    /** Where people open the wiki. A service account calls the API at another address. */
    private String site;

    private final boolean isSiteSet;

    /** The operator named this server, so it may have a private address. Any that it redirects to may not. */
    ConfluenceApi(PageFetcher fetcher, SyncRun run) {
        this.base = run.source()
                .url()
                .strip()
                .replaceFirst("/+$", "")
                .replaceFirst("(\\.atlassian\\.net|/ex/confluence/[^/]+)$", "$1/wiki");
        this.isSiteSet = !run.source().link().isEmpty();
        this.site = isSiteSet ? run.source().link() : base;
        this.http = new SourceHttp(fetcher.proxied().trusting(URI.create(base).getHost()), run);
    }

    /** Follows the links to the next results as the stream is read. */
    Stream<JsonNode> search(String cql, String expand) {
        return list("/rest/api/content/search?limit=100&expand=" + expand + "&cql=" + URLEncoder.encode(cql, UTF_8));
    }

    /** The same for any list. Version 2 of the API gives its links from the host, and version 1 from the base. */
    Stream<JsonNode> list(String path) {
        return following(results(get(path)));
    }

    /** A list that is not there, such as the members of a deleted group, is empty. */
    Stream<JsonNode> listIfThere(String path) {
        Page first = get(path);
        return first.status() == 404 ? Stream.empty() : following(results(first));
    }

    private Stream<JsonNode> following(JsonNode first) {
        Set<String> asked = new HashSet<>();
        return Stream.iterate(first, reply -> !reply.isMissingNode(), reply -> {
                    String next = reply.at("/_links/next").asText().replaceFirst("^[^?]*(?=/api/v2/)", "");
                    if (!next.isEmpty() && !asked.add(next)) {
                        throw SyncRun.problem("Confluence's listing goes round in a circle.");
                    }
                    return next.isEmpty() ? Json.MAPPER.missingNode() : results(get(next));
                })
                .flatMap(reply -> reply.path("results").valueStream());
    }

    private JsonNode results(Page page) {
        JsonNode reply = json(page);
        if (!reply.path("results").isArray()) {
            throw notTheApi();
        }
        String named = reply.at("/_links/base").asText();
        if (!isSiteSet && named.matches("https?://\\S+")) {
            site = named;
        }
        return reply;
    }

    /**
     * The users and groups to whom the content itself is restricted: nothing if it is not, and an empty list if Confluence does not say, as
     * for a draft. It asks, if the content came without them or with only their first page.
     */
    Optional<List<JsonNode>> restriction(JsonNode content) {
        List<JsonNode> named = new ArrayList<>();
        JsonNode read = content.at("/restrictions/read/restrictions");
        for (int start = 0; ; ) {
            if (read.isMissingNode()) {
                Optional<JsonNode> reply = find("/rest/api/content/" + idOf(content)
                        + "/restriction/byOperation/read?expand=restrictions.user,restrictions.group&start=" + start);
                read = reply.map(found -> found.path("restrictions")).orElse(read);
            }
            List<JsonNode> lists = List.of(read.path("user"), read.path("group"));
            if (lists.stream().anyMatch(list -> !list.path("results").isArray())) {
                return Optional.of(List.of());
            }
            List<JsonNode> more = lists.stream()
                    .flatMap(list -> list.get("results").valueStream())
                    .filter(each -> !named.contains(each))
                    .toList();
            named.addAll(more);
            int fullPage = lists.stream()
                    .filter(list ->
                            list.get("results").size() == list.path("limit").asInt(-1))
                    .mapToInt(list -> list.get("results").size())
                    .max()
                    .orElse(0);
            if (fullPage == 0 || more.isEmpty()) {
                return Optional.<List<JsonNode>>of(named).filter(all -> !all.isEmpty());
            }
            start += fullPage;
            read = Json.MAPPER.missingNode();
        }
    }

    /** Gives nothing for what is not there, or not open to the token. */
    Optional<JsonNode> find(String path) {
        Page reply = get(path);
        return reply.status() == 403 || reply.status() == 404 ? Optional.empty() : Optional.of(json(reply));
    }

    /** Cloud refuses a token at an attachment's own link, and Data Center has no call that takes its place. */
    Optional<Copy> download(JsonNode attachment) {
        Page file = http.follow(
                address("/rest/api/content/" + idOf(attachment.path("container")) + "/child/attachment/"
                        + idOf(attachment) + "/download"),
                Map.of());
        if (file.status() == 404 || file.status() == 405) {
            file = http.follow(address(attachment.at("/_links/download").asText()), Map.of());
        }
        if (file.status() != 200) {
            throw SourceHttp.refusal(file);
        }
        return Optional.of(Copy.of("", file.bytes()));
    }

    String link(JsonNode content) {
        return under(site, content.at("/_links/webui").asText());
    }

    private static String idOf(JsonNode content) {
        return URLEncoder.encode(content.path("id").asText(), UTF_8);
    }

    private Page get(String path) {
        return http.follow(address(path), Map.of("Accept", "application/json"));
    }

    private JsonNode json(Page reply) {
        if (reply.status() != 200) {
            throw reply.status() == 404 ? notTheApi() : SourceHttp.refusal(reply);
        }
        try {
            return Json.MAPPER.readTree(reply.bytes());
        } catch (IOException notJson) {
            throw notTheApi();
        }
    }

    /** Confluence gives its links relative to its base. */
    private String address(String link) {
        return under(base, link);
    }

    private static String under(String root, String link) {
        return root.replaceFirst("/+$", "") + "/"
                + link.replaceFirst("^/", "").replace(" ", "%20").replace("\"", "%22");
    }

    private Problem notTheApi() {
        return SyncRun.problem("The reply of " + base + " is not that of Confluence's API. Check the source's .url.");
    }
}
