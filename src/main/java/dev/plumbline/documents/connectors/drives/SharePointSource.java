package dev.plumbline.documents.connectors.drives;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.documents.connectors.api.BearerApi;
import dev.plumbline.documents.connectors.api.EntraTokens;
import dev.plumbline.documents.connectors.drives.FeedConnector.Drive;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.connectors.tree.Entry;
import dev.plumbline.documents.connectors.tree.FileTree;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.Source;
import java.net.URI;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The document libraries of a SharePoint site or a OneDrive, through Microsoft Graph. */
public final class SharePointSource implements FeedConnector.Service {
    private static final Map<String, String> WITH_SHARING = Map.of(
            "Prefer",
            "deltashowremovedasdeleted, deltatraversepermissiongaps, deltashowsharingchanges, hierarchicalsharing");

    private final SyncRun run;
    private final BearerApi graph;
    private final URI site;
    private final SharePointReaders readers;

    public SharePointSource(SyncRun run, PageFetcher fetcher, OutsideHttp http) {
        Source source = run.source();
        EntraTokens tokens = new EntraTokens(source, http);
        String api = source.endpoint().isEmpty() ? "https://graph.microsoft.com" : SourceHttp.origin(source.endpoint());
        String origin = SourceHttp.origin(source.url());
        // A browser's address goes on past the site, to a library or a page.
        String path = source.url()
                .strip()
                .replaceFirst("^\\w+://[^/]*", "")
                .replaceFirst("/(?:_layouts|SitePages|[^/]+/Forms)/.*|/*(?:[?#].*)?$", "")
                .replace(" ", "%20");
        this.run = run;
        this.site = URI.create(origin + path);
        this.graph = new BearerApi(fetcher, api + "/v1.0", () -> tokens.forApi(api), run::pause);
        this.readers = new SharePointReaders(
                run, graph, new BearerApi(fetcher, site.toString(), () -> tokens.forApi(origin), run::pause));
    }

    @Override
    public List<Drive> drives() {
        String id = graph.get("/sites/" + site.getHost() + (site.getRawPath().isEmpty() ? "" : ":" + site.getRawPath()))
                .path("id")
                .asText();
        List<Drive> drives = SharePointReaders.values(graph, "/sites/" + BearerApi.encode(id) + "/drives").stream()
                .map(drive ->
                        new Drive(drive.path("id").asText(), drive.path("name").asText()))
                .toList();
        if (drives.isEmpty()) {
            throw SyncRun.problem("No library of the site can be seen. Check the application's permissions.");
        }
        return drives;
    }

    @Override
    public String follow(Drive drive, String cursor, FileTree tree) {
        try {
            if (!cursor.isEmpty()) {
                return read(cursor, tree, false);
            }
        } catch (BearerApi.Refused refused) {
            if (!refused.is(410)) {
                throw refused;
            }
        }
        return tree.replaceBy(() -> read(feedOf(drive), tree, true));
    }

    /**
     * Only a whole listing says which items inherit: there those with readers of their own have "shared", and a root that has it shows that
     * the server marks them. Of any other item the readers are asked for.
     */
    private String read(String address, FileTree tree, boolean isWhole) {
        String next = "";
        boolean marksSharing = false;
        for (Iterator<JsonNode> pages = graph.pages(
                                address,
                                headers(),
                                page -> page.path("@odata.nextLink").asText())
                        .iterator();
                pages.hasNext(); ) {
            JsonNode page = pages.next();
            for (JsonNode item : graph.list(page, "value").toList()) {
                marksSharing |= isWhole && item.has("root") && item.has("shared");
                if (item.has("deleted")) {
                    tree.remove(item.path("id").asText());
                } else {
                    Entry entry = entryOf(item, marksSharing && !item.has("shared"));
                    tree.put(entry, item.has("@microsoft.graph.sharedChanged") || !(isWhole || entry.isFolder()));
                }
            }
            next = page.path("@odata.deltaLink").asText();
            run.pause(Duration.ZERO);
        }
        if (next.isEmpty()) {
            throw SyncRun.problem("Its change feed ended without a link to go on from.");
        }
        return next;
    }

    private Map<String, String> headers() {
        return run.source().hasOwnRights() ? WITH_SHARING : Map.of();
    }

    private static Entry entryOf(JsonNode item, boolean inherits) {
        String id = item.path("id").asText();
        if (item.has("root")) {
            return Entry.root(id);
        }
        String changed = item.path("lastModifiedDateTime").asText();
        return new Entry(
                id,
                StringUtils.defaultIfEmpty(item.at("/parentReference/id").asText(), "unknown"),
                item.path("name").asText(),
                !item.has("file"),
                StringUtils.firstNonEmpty(
                        item.path("cTag").asText(),
                        item.at("/file/hashes/quickXorHash").asText(),
                        item.path("eTag").asText(),
                        changed + "/" + item.path("size").asLong()),
                item.path("webUrl").asText(),
                item.path("size").asLong(),
                Entry.dayOf(changed),
                "",
                inherits);
    }

    @Override
    public List<Entry> sample(Drive drive) {
        return Stream.concat(
                        Stream.of(Entry.root("root")),
                        graph.list(graph.get(feedOf(drive), headers()), "value")
                                .filter(item -> !item.has("deleted"))
                                .map(item -> entryOf(item, false)))
                .toList();
    }

    @Override
    public Optional<List<Grant>> readers(Drive drive, Entry entry) {
        return readers.of(addressOf(drive, entry) + "/permissions");
    }

    @Override
    public Optional<Set<String>> membersOf(String identity) {
        return readers.membersOf(identity);
    }

    @Override
    public List<String> proveMore() {
        return readers.prove();
    }

    @Override
    public Optional<byte[]> download(Drive drive, Entry file) {
        return graph.download(addressOf(drive, file) + "/content");
    }

    private static String feedOf(Drive drive) {
        return "/drives/" + BearerApi.encode(drive.id()) + "/root/delta";
    }

    private static String addressOf(Drive drive, Entry entry) {
        return "/drives/" + BearerApi.encode(drive.id()) + "/items/" + BearerApi.encode(entry.id());
    }
}
