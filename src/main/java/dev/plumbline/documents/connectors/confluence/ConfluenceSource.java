package dev.plumbline.documents.connectors.confluence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.rights.Rule;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the pages and attachments of Confluence's spaces. Restricted ones are left out, unless the source's own rights hold. */
public final class ConfluenceSource implements Connector {
    private final PageFetcher fetcher;

    public ConfluenceSource(PageFetcher fetcher) {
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
    public List<String> prove(SyncRun run) {
        probe(run);
        if (!run.source().hasOwnRights()) {
            return List.of();
        }
        ConfluenceReaders readers = new ConfluenceReaders(new ConfluenceApi(fetcher, run), run);
        boolean knowsAnyone = run.source().spaces().stream().map(readers::ofSpace).toList().stream()
                .flatMap(Rule::grants)
                .map(Grant::to)
                .flatMap(identity ->
                        readers.membersOf(identity).orElse(Set.of()).stream().limit(3))
                .flatMap(identity -> readers.membersOf(identity).orElse(Set.of(identity)).stream())
                .findAny()
                .isPresent();
        if (!knowsAnyone) {
            run.remark("No reader of the spaces is known by an email address.");
        }
        return List.of("pages", "the spaces' permissions", "the members of groups", "email addresses");
    }

    @Override
    public Stream<Item> items(SyncRun run) {
        ConfluenceApi api = new ConfluenceApi(fetcher, run);
        ConfluenceReaders readers = new ConfluenceReaders(api, run);
        Restrictions restrictions = new Restrictions(api, readers, run);
        Stream<Item> all =
                run.source().spaces().stream().flatMap(space -> list(space, api, restrictions, run).stream());
        if (!run.source().hasOwnRights()) {
            return all;
        }
        List<Item> items = new ArrayList<>();
        run.rights()
                .refresh(
                        () -> {
                            all.forEach(items::add);
                            // A page that the listing lacks is closed now, since a download may yet end the sync.
                            Set<String> listed = items.stream().map(Item::id).collect(toSet());
                            run.rights().closeUnless(id -> id.isEmpty() || listed.contains(id));
                            return items.stream().map(item -> requireNonNull(item.rule()));
                        },
                        readers);
        return items.stream();
    }

    /** Knows which pages are restricted, and closes or narrows their documents as soon as it learns so. */
    private static final class Restrictions {
        private final ConfluenceApi api;
        private final ConfluenceReaders readers;
        private final SyncRun run;
        private final Map<String, Optional<Rule>> byId = new HashMap<>();
        private final Set<String> narrowed = new HashSet<>();

        /** For each id, the documents on record that are this content or lie below it. */
        private final Map<String, List<String>> recordedBelow = new HashMap<>();

        Restrictions(ConfluenceApi api, ConfluenceReaders readers, SyncRun run) {
            this.api = api;
            this.readers = readers;
            this.run = run;
            run.recordedStamps()
                    .forEach((path, stamp) -> Stream.of(
                                    stamp.replaceFirst("/.*", "").split(",", -1))
                            .forEach(id -> recordedBelow
                                    .computeIfAbsent(id, first -> new ArrayList<>())
                                    .add(path)));
        }

        /** The space's own rule, if the source's rights hold. */
        Optional<Rule> ofSpace(String space) {
            if (!run.source().hasOwnRights()) {
                return Optional.empty();
            }
            Rule rule = readers.ofSpace(space);
            run.recordedStamps().keySet().stream()
                    .filter(path -> path.startsWith(run.wholePath(space + "/")))
                    .forEach(path -> run.rights().narrowPath(path, rule));
            return Optional.of(rule);
        }

        /** Takes in a page of the listing. */
        void see(JsonNode page, Optional<Rule> ofSpace) {
            Optional<Rule> earlier = byId.getOrDefault(idOf(page), Optional.empty());
            byId.put(idOf(page), all(Stream.of(earlier, read(page))));
            page.path("ancestors")
                    .valueStream()
                    .filter(above -> narrowed.add(idOf(above)))
                    .forEach(above -> ofItself(above).ifPresent(rule -> narrowBelow(idOf(above), rule)));
            all(Stream.of(ofSpace, of(page))).ifPresent(rule -> narrowBelow(idOf(page), rule));
        }

        /** A restriction holds for all below it, though the API shows it only where it was set. */
        Optional<Rule> of(JsonNode page) {
            return page.has("ancestors") ? all(lineOf(page).map(this::ofItself)) : Optional.of(Rule.NOBODY);
        }

        private Optional<Rule> ofItself(JsonNode content) {
            return byId.computeIfAbsent(idOf(content), any -> read(content));
        }

        private Optional<Rule> read(JsonNode content) {
            return api.restriction(content)
                    .map(named -> run.source().hasOwnRights()
                            ? Rule.of(named.stream().map(readers::grantOf).toList())
                            : Rule.NOBODY);
        }

        private void narrowBelow(String id, Rule rule) {
            recordedBelow
                    .getOrDefault(id, List.of())
                    .forEach(run.source().hasOwnRights() ? path -> run.rights().narrowPath(path, rule) : run::restrict);
        }
    }

    private static Optional<Rule> all(Stream<Optional<Rule>> rules) {
        return rules.flatMap(Optional::stream).reduce(Rule::and);
    }

    /** A page's folder for its attachments, the ids of the page and of all above it, and its rule. */
    private record Parent(
            String folder, String ids, @Nullable Rule rule) {}

    private static List<Item> list(String space, ConfluenceApi api, Restrictions restrictions, SyncRun run) {
        Optional<Rule> ofSpace = restrictions.ofSpace(space);
        List<JsonNode> pages = new ArrayList<>();
        api.search(query(space, "page"), "version,ancestors," + ConfluenceApi.RESTRICTIONS)
                .forEach(page -> {
                    restrictions.see(page, ofSpace);
                    pages.add(page);
                });
        requirePages(space, pages);

        Map<String, Parent> parents = new HashMap<>();
        List<Item> items = new ArrayList<>();
        for (JsonNode page : pages) {
            String name = space + "/" + fileName(page);
            Rule rule = all(Stream.of(ofSpace, restrictions.of(page))).orElse(null);
            if (Rule.NOBODY.equals(rule)) {
                run.remark(name + " was left out: "
                        + (run.source().hasOwnRights()
                                ? "its readers are not known."
                                : "only some people may read it."));
                continue;
            }
            String ids = lineOf(page).map(ConfluenceSource::idOf).collect(joining(","));
            parents.put(idOf(page), new Parent(name, ids, rule));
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
                                            + ", which can come from restricted pages."))),
                    idOf(page),
                    rule));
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
                        () -> api.download(file),
                        idOf(file),
                        page.rule()));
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
