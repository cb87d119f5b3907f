package dev.plumbline.documents.connectors;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the pages and attachments of Confluence's spaces, less those that only some people may read. */
final class ConfluenceSource implements Connector {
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
        Restrictions restrictions = new Restrictions(api, run);
        return run.source().spaces().stream().flatMap(space -> list(space, api, restrictions, run).stream());
    }

    /** Knows which pages are restricted, and removes their documents as soon as it learns so. */
    private static final class Restrictions {
        private final ConfluenceApi api;
        private final SyncRun run;
        private final Map<String, Boolean> byId = new HashMap<>();

        /** For each id, the documents on record that are this content or lie below it. */
        private final Map<String, List<String>> recordedBelow = new HashMap<>();

        Restrictions(ConfluenceApi api, SyncRun run) {
            this.api = api;
            this.run = run;
            run.recordedStamps()
                    .forEach((path, stamp) -> Stream.of(
                                    stamp.replaceFirst("/.*", "").split(",", -1))
                            .forEach(id -> recordedBelow
                                    .computeIfAbsent(id, first -> new ArrayList<>())
                                    .add(path)));
        }

        /** Takes in a page of the listing. */
        void see(JsonNode page) {
            byId.merge(idOf(page), api.isRestricted(page), Boolean::logicalOr);
            lineOf(page).filter(this::isRestricted).map(ConfluenceSource::idOf).forEach(this::close);
            if (closes(page)) {
                close(idOf(page));
            }
        }

        /** A restriction holds for all below it, though the API shows it only where it was set. */
        boolean closes(JsonNode page) {
            return !page.has("ancestors") || lineOf(page).anyMatch(this::isRestricted);
        }

        private boolean isRestricted(JsonNode content) {
            return byId.computeIfAbsent(idOf(content), any -> api.isRestricted(content));
        }

        private void close(String id) {
            Optional.ofNullable(recordedBelow.remove(id)).ifPresent(paths -> paths.forEach(run::restrict));
        }
    }

    /** An open page's folder for its attachments, and the ids of the page and of all above it. */
    private record Parent(String folder, String ids) {}

    private static List<Item> list(String space, ConfluenceApi api, Restrictions restrictions, SyncRun run) {
        List<JsonNode> pages = new ArrayList<>();
        api.search(query(space, "page"), "version,ancestors," + ConfluenceApi.RESTRICTIONS)
                .forEach(page -> {
                    restrictions.see(page);
                    pages.add(page);
                });
        requirePages(space, pages);
        Map<String, Parent> parents = new HashMap<>();
        List<Item> items = new ArrayList<>();
        for (JsonNode page : pages) {
            String name = space + "/" + fileName(page);
            if (restrictions.closes(page)) {
                run.remark(name + " was left out: only some people may read it.");
                continue;
            }
            String ids = lineOf(page).map(ConfluenceSource::idOf).collect(joining(","));
            parents.put(idOf(page), new Parent(name, ids));
            items.add(new Item(
                    run,
                    name + ".html",
                    stamp(ids, page),
                    api.link(page),
                    0,
                    () -> api.search("id=" + idOf(page), ConfluencePage.BODIES)
                            .findFirst()
                            .map(whole -> ConfluencePage.html(
                                    whole,
                                    page,
                                    macros -> run.remark(name + " was read without the output of its macros " + macros
                                            + ", which can come from restricted pages.")))));
        }
        api.search(query(space, "attachment"), "version,container").forEach(file -> {
            Parent page = parents.get(file.at("/container/id").asText());
            if (page != null) {
                items.add(new Item(
                        run,
                        page.folder() + "/" + fileName(file),
                        stamp(idOf(file) + "," + page.ids(), file),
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

    /** The page, and all above it. */
    private static Stream<JsonNode> lineOf(JsonNode page) {
        return Stream.concat(Stream.of(page), page.path("ancestors").valueStream());
    }

    private static String idOf(JsonNode content) {
        return content.path("id").asText();
    }

    /** As "7,2,1/v3": the ids of the content and of all above it, and its version. */
    private static String stamp(String ids, JsonNode content) {
        return ids + "/v" + content.at("/version/number").asText();
    }

    /** A title that a path cannot hold gets the id too, so that it stays apart from others. */
    private static String fileName(JsonNode content) {
        String title = Markup.oneLine(content.path("title").asText());
        String safe = title.replaceAll("[/\\\\\\p{Cc}]|^[.~]|~$", "-");
        return safe.equals(title) && !safe.isEmpty()
                ? title
                : content.path("id").asText() + " " + safe;
    }
}
