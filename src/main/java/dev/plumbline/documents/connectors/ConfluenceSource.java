package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.springframework.stereotype.Component;

/** Lists the pages and attachments of Confluence's spaces, less those that only some people may read. */
@Component("confluenceSource")
public class ConfluenceSource implements Connector {
    private final PageFetcher fetcher;

    ConfluenceSource(PageFetcher fetcher) {
        this.fetcher = fetcher;
    }

    @Override
    public void probe(SyncRun run) {
        ConfluenceApi api = new ConfluenceApi(fetcher, run);
        run.source()
                .spaces()
                .forEach(space -> requirePages(
                        space,
                        api.search(query(space, "page"), "version").limit(1).toList()));
    }

    @Override
    public Stream<Item> items(SyncRun run) {
        ConfluenceApi api = new ConfluenceApi(fetcher, run);
        return run.source().spaces().stream().flatMap(space -> list(space, api, run).stream());
    }

    private static List<Item> list(String space, ConfluenceApi api, SyncRun run) {
        List<JsonNode> pages = api.search(query(space, "page"), "version,ancestors," + ConfluenceApi.RESTRICTIONS)
                .toList();
        requirePages(space, pages);
        Map<String, Boolean> restricted = new HashMap<>();
        pages.forEach(page -> restricted.put(page.path("id").asText(), api.isRestricted(page)));
        Map<String, String> folders = new HashMap<>();
        List<Item> items = new ArrayList<>();
        for (JsonNode page : pages) {
            String id = page.path("id").asText();
            String name = space + "/" + fileName(page);
            // A restriction holds for all below it, though the API shows it only where it was set.
            if (!page.has("ancestors")
                    || Stream.concat(Stream.of(page), page.path("ancestors").valueStream())
                            .anyMatch(each -> restricted.computeIfAbsent(
                                    each.path("id").asText(), any -> api.isRestricted(each)))) {
                run.remark(name + " was left out: only some people may read it.");
            } else {
                folders.put(id, name);
                items.add(new Item(
                        run,
                        name + ".html",
                        stamp(page),
                        api.link(page),
                        0,
                        () -> api.search("id=" + id, "body.export_view")
                                .findFirst()
                                .map(whole -> html(whole, page))));
            }
        }
        api.search(query(space, "attachment"), "version,container").forEach(file -> {
            String folder = folders.get(file.at("/container/id").asText());
            if (folder != null) {
                items.add(new Item(
                        run,
                        folder + "/" + fileName(file),
                        stamp(file),
                        api.link(file),
                        file.at("/extensions/fileSize").asLong(),
                        () -> api.download(file)));
            }
        });
        return items;
    }

    private static String query(String space, String type) {
        return "space=\"" + space + "\" and type=" + type + " order by created";
    }

    /** Every space has a home page. Confluence answers an expired token as it does a stranger, with an empty list. */
    private static void requirePages(String space, List<JsonNode> pages) {
        if (pages.isEmpty()) {
            throw SyncRun.problem("No page of the space " + space
                    + " can be seen. Check its key, and the source's .user and .token.");
        }
    }

    private static String stamp(JsonNode content) {
        return content.path("id").asText() + "/" + content.at("/version/number").asText();
    }

    /** A title that a path cannot hold gets the id too, so that it stays apart from others. */
    private static String fileName(JsonNode content) {
        String title = Markup.oneLine(content.path("title").asText());
        String safe = title.replaceAll("[/\\\\\\p{Cc}]|^[.~]|~$", "-");
        return safe.equals(title) && !safe.isEmpty()
                ? title
                : content.path("id").asText() + " " + safe;
    }

    /** The page's own headings move one level down, under its title. */
    private static Copy html(JsonNode whole, JsonNode listed) {
        JsonNode body = whole.at("/body/export_view/value");
        if (!body.isTextual()) {
            throw SyncRun.problem("Confluence sent the page without its body.");
        }
        Document page = Jsoup.parseBodyFragment(body.asText());
        page.outputSettings().prettyPrint(false);
        page.select("h1, h2, h3, h4, h5")
                .forEach(heading -> heading.tagName("h" + (heading.normalName().charAt(1) - '0' + 1)));
        page.select("div.toc-macro").remove();
        page.select("div.expand-content").removeAttr("style").removeAttr("hidden");
        page.body().prependElement("h1").text(listed.path("title").asText());
        page.head()
                .appendElement("meta")
                .attr("name", "date")
                .attr("content", listed.at("/version/when").asText());
        return Copy.of("text/html; charset=UTF-8", page.outerHtml().getBytes(UTF_8));
    }
}
