package dev.plumbline.documents.connectors;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** One pass over a site, breadth first. A page's stamp is its time in the sitemap, its ETag and its Last-Modified, a line each. */
final class Crawl {
    private static final Pattern NOT_A_DOCUMENT =
            Pattern.compile("(?i)[^?]*\\.(?:png|jpe?g|gif|svg|webp|ico|css|js|mp[34]|webm|woff2?)(?:\\?.*)?");
    /** A sitemap may give only the day, so a time this recent does not rule out another change. */
    private static final Duration UNSETTLED = Duration.ofDays(2);

    /** A directive with a value, such as "max-image-preview:none", says nothing of the page as a whole. */
    private static final Pattern WITH_A_VALUE = Pattern.compile("max-[\\w-]+\\s*:\\s*[^,\\s]*");

    private final Site site;
    private final SyncRun run;
    private final Function<String, Optional<Copy>> copies;
    private final Map<String, String> changeTimes = new HashMap<>();
    private final Map<String, String> redirectedFrom = new HashMap<>();
    private final Set<String> known = new HashSet<>();
    private final Deque<String> waiting = new ArrayDeque<>();
    private int visited;
    private boolean hasFoundAPage;

    Crawl(Site site, SyncRun run, Function<String, Optional<Copy>> copies) throws IOException {
        this.site = site;
        this.run = run;
        this.copies = copies;
        if (site.hasSitemap()) {
            site.sitemap()
                    .forEach((url, changed) -> queue(url)
                            .ifPresent(page -> changed.filter(
                                            time -> time.isBefore(Instant.now().minus(UNSETTLED)))
                                    .ifPresent(time -> changeTimes.put(page, time.toString()))));
        } else {
            queue(site.start());
        }
    }

    /** Empty at the end. */
    Optional<Item> next() {
        while (!waiting.isEmpty()) {
            if (++visited > run.source().maxPages()) {
                run.cutShort(
                        "The site has more than " + run.source().maxPages() + " pages. Raise the source's .max-pages.");
                return Optional.empty();
            }
            Optional<Item> item = visitOrNote(waiting.remove());
            if (item.isPresent()) {
                return item;
            }
        }
        return Optional.empty();
    }

    private Optional<Item> visitOrNote(String url) {
        String path = site.pathOf(url);
        try {
            return visit(url, path);
        } catch (Problem failure) {
            if (failure.kind() == Problem.Kind.TOO_LARGE) {
                return Optional.of(new Item(run, path, "", url, Long.MAX_VALUE, Optional::empty));
            }
            if (!hasFoundAPage && !site.hasSitemap()) {
                throw SyncRun.problem(url + ": " + failure.detail());
            }
            return unread(url, path, failure);
        }
    }

    /** A page on record keeps its last copy, whose links are followed, so that a page which always fails hides no other. */
    private Optional<Item> unread(String url, String path, Problem failure) {
        String address = run.isOnRecord(path) ? url : redirectedFrom.getOrDefault(url, url);
        String recorded = site.pathOf(address);
        if (run.isOnRecord(recorded)) {
            copies.apply(run.wholePath(recorded)).ifPresent(copy -> mayBeKept(address, copy, ""));
            return Optional.of(new Item(run, recorded, "", address, 0, () -> {
                throw failure;
            }));
        }
        if (run.source().takes(path)) {
            run.remark(url + " was left out. " + failure.detail());
        } else {
            run.cutShort(url + ": " + failure.detail()); // it has no copy, and may be the only way to others
        }
        return Optional.empty();
    }

    private Optional<Item> visit(String url, String path) {
        List<String> before = List.of(run.stampOf(path).orElse("\n\n").split("\n", -1));
        String changed = changeTimes.getOrDefault(url, "");
        if (!changed.isEmpty() && changed.equals(before.get(0))) {
            return Optional.of(new Item(run, path, String.join("\n", before), url, 0, Optional::empty));
        }
        Map<String, String> conditions = new HashMap<>();
        if (before.size() == 3) {
            conditions.putAll(
                    before.get(1).isEmpty()
                            ? Map.of("If-Modified-Since", before.get(2))
                            : Map.of("If-None-Match", before.get(1)));
            conditions.values().removeIf(String::isEmpty);
        }
        Page page = site.get(url, conditions);
        Optional<String> target = page.redirect(url);
        if (target.isPresent()) {
            redirect(url, target.get());
            return Optional.empty();
        }
        if ((page.status() == 404 || page.status() == 410) && (hasFoundAPage || site.hasSitemap())) {
            return Optional.empty();
        }
        Copy copy = switch (page.status()) {
            case 200 -> Copy.of(page.contentType(), page.bytes());
            case 304 -> copies.apply(run.wholePath(path)).orElseThrow(() -> SourceHttp.refusal(page));
            default -> throw SourceHttp.refusal(page);
        };
        if (redirectedFrom.containsKey(url) && PageFetcher.asksForPassword(page)) {
            throw new PageFetcher.SignIn();
        }
        hasFoundAPage = true;
        String validators = page.status() == 304
                ? before.get(1) + "\n" + before.get(2)
                : page.header("etag") + "\n" + page.header("last-modified");
        String stamp = changed + "\n" + (validators.isBlank() ? "\n\n" + Hashes.of(copy.bytes()) : validators);
        return mayBeKept(url, copy, page.header("x-robots-tag"))
                ? Optional.of(new Item(run, path, stamp, url, 0, () -> Optional.of(copy)))
                : Optional.empty();
    }

    private void redirect(String from, String to) {
        if (PageFetcher.looksLikeSignIn(from, to)) {
            throw new PageFetcher.SignIn();
        }
        if (!to.equals(from + "/")) {
            redirectedFrom.put(to, from);
        }
        if (queue(to).isEmpty() && !hasFoundAPage && !site.hasSitemap()) {
            throw SyncRun.problem("It redirects to " + to.replaceFirst("\\?.*", "")
                    + ", outside the site. If that is the site, make it the source's .url.");
        }
    }

    /** Follows the page's links, unless it asks robots not to. */
    private boolean mayBeKept(String url, Copy copy, String robotsHeader) {
        Set<String> wishes = new HashSet<>(directives(robotsHeader));
        if (copy.contentType().contains("html")) {
            Document page =
                    Jsoup.parse(Texts.decode(copy.bytes(), copy.contentType()).text(), url);
            page.select("meta[name=robots]").eachAttr("content").forEach(content -> wishes.addAll(directives(content)));
            if (!site.hasSitemap() && !wishes.contains("nofollow") && !wishes.contains("none")) {
                page.select("a[href]:not([rel*=nofollow])").forEach(link -> queue(link.absUrl("href")));
            }
        }
        if (wishes.contains("noindex") || wishes.contains("none")) {
            run.remark(url + " was left out: it asks robots not to index it.");
            return false;
        }
        return true;
    }

    private static List<String> directives(String text) {
        return List.of(WITH_A_VALUE
                .matcher(text.toLowerCase(Locale.ROOT))
                .replaceAll("")
                .split("[,;:\\s]+", -1));
    }

    /** The page's canonical address, if it is one of the site's. */
    private Optional<String> queue(String link) {
        String url;
        try {
            url = Site.canonical(link);
            if (!site.isWithin(url)
                    || NOT_A_DOCUMENT.matcher(url).matches()
                    || run.source().excludes(site.pathOf(url))) {
                return Optional.empty();
            }
        } catch (Problem | IllegalArgumentException notAPage) {
            return Optional.empty();
        }
        if (known.add(url)) {
            if (!site.isAllowed(url)) {
                run.remark(url + " was left out: robots.txt forbids it.");
            } else if (!site.hasSitemap() || run.source().takes(site.pathOf(url))) {
                waiting.add(url);
            }
        }
        return Optional.of(url);
    }
}
