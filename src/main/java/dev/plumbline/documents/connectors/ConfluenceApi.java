package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashSet;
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
        Set<String> asked = new HashSet<>();
        JsonNode first = results(
                "/rest/api/content/search?limit=100&expand=" + expand + "&cql=" + URLEncoder.encode(cql, UTF_8));
        return Stream.iterate(first, reply -> !reply.isMissingNode(), reply -> {
                    String next = reply.at("/_links/next").asText();
                    if (!next.isEmpty() && !asked.add(next)) {
                        throw SyncRun.problem("Confluence's listing goes round in a circle.");
                    }
                    return next.isEmpty() ? Json.MAPPER.missingNode() : results(next);
                })
                .flatMap(reply -> reply.path("results").valueStream());
    }

    private JsonNode results(String path) {
        JsonNode reply = json(get(path));
        if (!reply.path("results").isArray()) {
            throw notTheApi();
        }
        String named = reply.at("/_links/base").asText();
        if (!isSiteSet && named.matches("https?://\\S+")) {
            site = named;
        }
        return reply;
    }

    /** Asks, if the content came without its restrictions. A reply that does not say, as for a draft, counts as restricted. */
    boolean isRestricted(JsonNode content) {
        JsonNode read = content.at("/restrictions/read/restrictions");
        if (read.isMissingNode()) {
            Page reply = get("/rest/api/content/" + idOf(content)
                    + "/restriction/byOperation/read?expand=restrictions.user,restrictions.group");
            if (reply.status() == 403 || reply.status() == 404) {
                return true;
            }
            read = json(reply).path("restrictions");
        }
        return Stream.of(read.at("/user/results"), read.at("/group/results"))
                .anyMatch(list -> !list.isArray() || !list.isEmpty());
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
